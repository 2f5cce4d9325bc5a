import type { ReactElement } from 'react';
import { ATTRIBUTES } from '../../core/document/attributes';
import { SHIP_TARGETS } from '../../core/document/export/ship';
import { TARGETS } from '../../core/document/export/targets';
import { HAIRSTYLES } from '../../core/document/hairstyles';
import { LOOK_SETTINGS } from '../../core/document/look';
import { SAMPLE_ACCESSORIES, SAMPLES } from '../../core/document/samples';
import { SHAPES } from '../../core/document/shapes/table';
import { FLOWS, idsOf, PATTERNS, type Choice } from '../../core/document/tables';
import { MARKINGS } from '../../core/edit/markings';
import { PRESETS } from '../../core/edit/presets/presets';
import { COAT_TEMPLATES } from '../../core/strands/graph/build-graph';
import { addFlow, addPattern, addShape } from '../../state/add-actions';
import { useCommands, type CommandTable } from '../../state/commands';
import { wearSample } from '../../state/files/accessories';
import { showFileDialog } from '../../state/files/dialogs';
import { addNewGroom } from '../../state/files/new-groom';
import { pickReference } from '../../state/files/pictures';
import { openSample } from '../../state/files/samples';
import { chooseMarking } from '../../state/generate-actions';
import { addGraphCoat } from '../../state/graph/actions';
import { settleHair, turnIntoGuides } from '../../state/hair-actions';
import { showSide, useLayout } from '../../state/layout';
import { MANUAL_PAGES, manualUrl } from '../../state/manual';
import type { PlatformPort } from '../../state/ports/platform';
import { chooseHairstyle, choosePreset } from '../../state/preset-actions';
import { selectOnly } from '../../state/selected';
import { changeExportSettings } from '../../state/settings';
import { TOOLS, type ToolId } from '../../state/tool-table';
import { SearchMenu, type SearchEntry } from '../controls/search-menu';
import { useServices } from '../services';
import { chooseEngine } from '../viewport/engine-picker';

/** What people type when they do not know Pelage's word, by the id of a command or a row. */
const OTHER_WORDS: Readonly<Partial<Record<string, string>>> = {
  'new-groom': 'new project reset clear',
  open: 'load import model',
  ship: 'download publish',
  export: 'download maps strands cards alembic usd',
  picture: 'screenshot render turntable',
  'tool-length': 'longer shorter',
  'tool-density': 'remove fur thin bald',
  'tool-mask': 'remove fur bald',
  'tool-color': 'paint dye',
  quest: 'vrchat',
};

/** An entry for each row of a table. `name` has a % where the row's label goes. */
function rowsOf<Id extends string>(
  section: string,
  name: string,
  table: Readonly<Record<Id, Choice>>,
  run: (id: Id) => unknown,
): SearchEntry[] {
  return idsOf(table).map((id) => ({
    section,
    label: name.replace('%', table[id].label),
    help: table[id].help,
    also: OTHER_WORDS[id],
    run: () => void run(id),
  }));
}

function commandsOf(commands: CommandTable): SearchEntry[] {
  return Object.entries(commands)
    .filter(([id, { group, when }]) => id !== 'search' && (group !== 'Edit' || !when || when()))
    .map(([id, { label, group, keys, run }]) => ({
      label,
      section: group,
      help: id.startsWith('tool-') ? TOOLS[id.slice('tool-'.length) as ToolId].help : undefined,
      also: OTHER_WORDS[id],
      shortcut: keys?.[0],
      run,
    }))
    .sort((a, b) => Number(b.section === 'File') - Number(a.section === 'File'));
}

/** What the panels and menus offer, apart from commands that have keys. */
function choicesOn(platform: PlatformPort): SearchEntry[] {
  const entry = (section: string, label: string, run: () => unknown): SearchEntry => ({
    section,
    label,
    run: () => void run(),
  });
  return [
    ...rowsOf('Presets', '% preset', PRESETS, (id) => choosePreset(platform, id)),
    ...rowsOf('Hairstyles', '% preset', HAIRSTYLES, (id) => chooseHairstyle(platform.run, id)),
    ...rowsOf('Markings', '% markings', MARKINGS, (id) => chooseMarking(id)),
    ...rowsOf('Volumes', 'Add a volume: %', SHAPES, addShape),
    ...rowsOf('Volumes', 'Add a pattern: %', PATTERNS, addPattern),
    ...rowsOf('Volumes', 'Add a flow: %', FLOWS, addFlow),
    ...rowsOf('Coats', 'Add a coat: %', COAT_TEMPLATES, (id) => (showSide('coats'), addGraphCoat(id))),
    ...rowsOf('Settings', '%', LOOK_SETTINGS, () => showSide('look')),
    ...rowsOf('Settings', '% everywhere', ATTRIBUTES, () => (selectOnly([]), showSide('inspector'))),
    ...rowsOf('Ship', 'Ship for %', SHIP_TARGETS, (target) => {
      changeExportSettings('ship', { target });
      showFileDialog({ kind: 'ship' });
    }),
    ...rowsOf('View', 'See it as % does', TARGETS, chooseEngine),
    entry('Coats', 'Strand count', () => showSide('coats')),
    entry('Grooms', 'New groom: hair in one place', () => addNewGroom(platform, 'bare')),
    entry('Grooms', 'New groom: fur all over', () => addNewGroom(platform, 'even')),
    entry('Hair', 'Turn into guides', () => (showSide('hair'), turnIntoGuides(platform.run))),
    entry('Hair', 'Settle all the hair', settleHair),
    entry('View', 'Reference picture…', () => pickReference(platform)),
    ...SAMPLES.map((sample) =>
      entry('Samples', `Open the sample: ${sample.label}`, () => openSample(platform, sample)),
    ),
    ...SAMPLE_ACCESSORIES.map((sample) =>
      entry('Hats and garments', `Try on: ${sample.label}`, () => wearSample(platform, sample)),
    ),
    ...idsOf(MANUAL_PAGES).map((page) =>
      entry('Help', `Manual: ${MANUAL_PAGES[page]}`, () => open(manualUrl(page))),
    ),
  ];
}

export default function CommandSearch(): ReactElement {
  const typed = useLayout(({ search }) => search ?? '');
  const { platform } = useServices();
  return (
    <SearchMenu
      label="Commands"
      thing="command"
      entries={[...commandsOf(useCommands()), ...choicesOn(platform)]}
      at={{ x: innerWidth / 2, y: 44 }}
      placement="bottom"
      typed={typed}
      onType={(search) => useLayout.setState({ search })}
      onClose={() => useLayout.setState({ search: null })}
    />
  );
}
