import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ATTRIBUTE_IDS, ATTRIBUTES } from '../../../src/core/document/attributes';
import { TARGETS } from '../../../src/core/document/export/targets';
import type { Project } from '../../../src/core/document/project';
import { SAMPLE_ACCESSORIES } from '../../../src/core/document/samples';
import { SHAPES } from '../../../src/core/document/shapes/table';
import { BLENDS, FLOWS, idsOf, PATTERNS } from '../../../src/core/document/tables';
import { MARKINGS } from '../../../src/core/edit/markings';
import { PRESETS } from '../../../src/core/edit/presets/presets';
import { COAT_TEMPLATES } from '../../../src/core/strands/graph/build-graph';
import { setParameter } from '../../../src/core/strands/graph/edit-graph';
import { NODE_KINDS, typeOf } from '../../../src/core/strands/graph/nodes';
import { readAutosave } from '../../../src/io/project/read-autosave';
import { describeProject } from '../../../src/platform/autosave/describe-project';
import * as worn from '../../../src/state/accessory-actions';
import * as add from '../../../src/state/add-actions';
import { redo, resetDocument, undo, useDocument } from '../../../src/state/document';
import { editorCommands } from '../../../src/state/editor-commands';
import { seatOnModel, wearSample } from '../../../src/state/files/accessories';
import { changeExport, resizeExport } from '../../../src/state/files/export';
import { addNewGroom } from '../../../src/state/files/new-groom';
import { startAfresh } from '../../../src/state/files/open';
import { saveProjectFile } from '../../../src/state/files/save';
import { chooseMarking } from '../../../src/state/generate-actions';
import * as graph from '../../../src/state/graph/actions';
import { selectInGraph } from '../../../src/state/graph/selection';
import * as grooms from '../../../src/state/groom-actions';
import { addMask } from '../../../src/state/mask-actions';
import { flipTextures, setUnit, setUpAxis } from '../../../src/state/model-actions';
import { chooseClip } from '../../../src/state/playback';
import { choosePreset } from '../../../src/state/preset-actions';
import { currentSelection, selectLayer, selectOnly } from '../../../src/state/selected';
import { selectAccessory } from '../../../src/state/selection';
import * as selection from '../../../src/state/selection-actions';
import { changeExportSettings, setFrameRate } from '../../../src/state/settings';
import { useTools } from '../../../src/state/tools';
import { greyPng } from '../reading/helpers';
import { cube, downloads, file, open, platform, project, sampleFile } from './page';

const NAMES = ['Coat', 'Flow', 'a"b\\c', '<b>é</b>', '../..', '__proto__', 'CON', '毛', 'length', '0'];
const COMMANDS = Object.values(editorCommands({ frame() {} } as never));
/** A preset takes seconds to find no animal in a whole cube. */
const slab = (name: string, scale = 1) => cube(name, scale, scale / 8);
const groom = () => useDocument.getState().active!.groom;

/** Each edit draws its choices from `random`, which gives numbers from 0 to 1. */
function listEdits(random: () => number): (() => unknown)[] {
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)];
  const withOne =
    <T>(items: () => readonly T[], act: (item: T) => unknown) =>
    () =>
      items().length && act(pick(items()));
  const among = <T>(items: readonly T[], act: (item: T) => unknown) => withOne(() => items, act);
  const withGroom = (act) => withOne(() => project().grooms, act);
  const withLayer = (act) => withOne(() => groom().layers, act);
  const withVolume = (act) => withOne(() => groom().volumes, act);
  const withWorn = (act) => withOne(() => project().accessories, act);
  const withNode = (act) => withOne(() => graph.currentGraph().nodes, act);
  const changeSelected = (change) =>
    selection.changeVolumes('Change', currentSelection().volumes, (old) => ({ ...old, ...change(old) }));
  const scalars = ATTRIBUTE_IDS.filter((id) => ATTRIBUTES[id].kind === 'scalar');
  const editCommand = among(
    COMMANDS.filter(({ group }) => group === 'Edit'),
    (command) => command.run(),
  );
  return [
    ...Array(8).fill(editCommand),
    among(COMMANDS, (command) => command.run()),
    among(idsOf(SHAPES), add.addShape),
    among(idsOf(FLOWS), add.addFlow),
    among(idsOf(PATTERNS), add.addPattern),
    among(idsOf(MARKINGS), chooseMarking),
    among(idsOf(PRESETS), (id) => choosePreset(platform, id)),
    among(
      ['piece', 'island'] as const,
      (maskKind) => (useTools.setState({ maskKind }), addMask(platform.run, [0, 0, 0])),
    ),
    add.addCustomChannel,
    withVolume(({ id }) => selectOnly([id])),
    withVolume((volume) => selection.nameVolume(volume, pick(NAMES))),
    () => changeSelected(({ values }) => ({ values: { ...values, [pick(scalars)]: random() } })),
    () => changeSelected(() => ({ blend: pick(idsOf(BLENDS)), falloff: random(), strength: random() })),
    withLayer(({ name }) => selectLayer(name)),
    withLayer((layer) => selection.nameLayer(layer, pick(NAMES))),
    withLayer(selection.toggleLayerSolo),
    () => addNewGroom(platform, pick(['bare', 'even'] as const)),
    withGroom(({ id }) => grooms.chooseGroom(id)),
    withGroom((named) => grooms.nameGroom(named, pick(NAMES))),
    withGroom((named) =>
      pick([grooms.duplicateGroom, grooms.deleteGroom, grooms.toggleGroom, grooms.soloGroom])(named),
    ),
    among(NODE_KINDS, (kind) =>
      graph.addGraphNode(kind, [random() * 900, random() * 400], graph.attachmentOfSelection()),
    ),
    among(idsOf(COAT_TEMPLATES), graph.addGraphCoat),
    withNode(({ id }) => {
      selectInGraph([id]);
      pick([graph.duplicateGraphSelection, graph.deleteGraphSelection, graph.toggleBypass])();
    }),
    withNode(({ id, kind }) => {
      const ranged = Object.entries(typeOf(kind).parameters).filter(([, parameter]) => 'min' in parameter);
      if (ranged.length > 0)
        graph.changeGraph('Change', (old) =>
          setParameter(old, id, pick(ranged)[0], 10 ** (6 * random() - 3)),
        );
    }),
    among(SAMPLE_ACCESSORIES, (sample) => wearSample(platform, sample)),
    withWorn(({ id }) => selectAccessory(id)),
    withWorn((accessory) =>
      pick([worn.toggleWorn, worn.duplicateAccessory, (own) => seatOnModel(platform, own)])(accessory),
    ),
    withWorn((accessory) => worn.editAccessory('Rename', accessory, { name: pick(NAMES) })),
    among(['y', 'z'] as const, setUpAxis),
    () =>
      changeExportSettings('cards', { triangles: 1 + Math.floor(9000 * random()), opaque: random() < 0.5 }),
    () => setUnit(10 ** (-3 * random())),
    among([12, 29.97, 60], setFrameRate),
    among(NAMES, chooseClip),
    among([256, 2048], resizeExport),
    among(idsOf(TARGETS), (preset) =>
      changeExport({
        preset,
        udim: random() < 0.5,
        packs: [{ name: pick(NAMES), channels: [pick(scalars)] }],
      }),
    ),
    among(['strands', 'caches'] as const, (tab) =>
      changeExportSettings(tab, { format: 'usda', grown: 1 + Math.floor(random() * 1e5) }),
    ),
    () => open(file(pick(['skin.png', 'length.png', 'density.png']), greyPng(1 + Math.floor(random() * 4)))),
    () => open(pick([slab('cube.obj'), slab('large.obj', 100), sampleFile('shapes.groom.json')])),
    flipTextures,
    () => random() < 0.3 && startAfresh(platform),
  ];
}

/** Ids last only while a project is open, and a file cannot tell 0 from -0. */
const contentOf = ({ model, grooms, accessories, images, settings }: Project) =>
  JSON.parse(
    JSON.stringify(
      {
        ...{ model, images, settings },
        accessories: accessories.map(({ id, ...accessory }) => accessory),
        grooms: grooms.map(({ id, groom, ...named }) => ({
          ...named,
          ...groom,
          volumes: groom.volumes.map(({ id, ...volume }) => volume),
        })),
      },
      (_, value) =>
        ArrayBuffer.isView(value)
          ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64')
          : value,
    ),
  );

const SEEDS = Number(process.env.PELAGE_SEEDS ?? 6);

it.each(Array.from({ length: SEEDS }, (_, seed) => seed))(
  'random edits survive undo, a reload and a file: seed %i',
  async (seed) => {
    const numbers = fc.sample(fc.noBias(fc.nat(2 ** 30 - 1)), { seed, numRuns: 2000 });
    const random = () => numbers.pop()! / 2 ** 30;
    await open(slab('cube.obj'), sampleFile('shapes.groom.json'));
    const start = project();
    resetDocument(start);

    const edits = listEdits(random);
    for (let i = 0; i < 80; i++) await edits[Math.floor(random() * edits.length)]();
    const [end, steps] = [project(), useDocument.getState().past.length];
    expect(steps).toBeGreaterThan(15);

    for (let i = 0; i < steps; i++) undo();
    expect(project()).toBe(start);
    for (let i = 0; i < steps; i++) redo();
    expect(project()).toBe(end);

    const { record, documents, assets } = structuredClone(describeProject(end, 'record'));
    expect(contentOf(await readAutosave(record, documents, assets))).toEqual(contentOf(end));

    await saveProjectFile(platform);
    await open(slab('other.obj', 3), sampleFile('shapes.groom.json'));
    await open(downloads.pop()!);
    // Saving notes the shape that each groom is on, if the groom did not say.
    const homes = project().grooms.map(({ groom }) => groom.madeOn);
    const noted = end.grooms.map((named, i) => ({
      ...named,
      groom: { ...named.groom, madeOn: named.groom.madeOn ?? homes[i] },
    }));
    expect(contentOf(project())).toEqual(contentOf({ ...end, grooms: noted }));
  },
);
