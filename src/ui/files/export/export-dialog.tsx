import { Braces, Download } from 'lucide-react';
import { useState, type ComponentType, type ReactElement } from 'react';
import { closeFileDialog } from '../../../state/files/dialogs';
import { optionsFor } from '../../../core/document/export/options';
import { describeShortBudget, settingsForTarget } from '../../../core/document/export/ship-checks';
import { SHIP_NOTES } from '../../../core/document/export/ship-notes';
import { exportOneMap, exportProject } from '../../../state/files/export';
import { exportCards } from '../../../state/files/export-cards';
import {
  estimateCards,
  estimateMaps,
  estimateShip,
  estimateShot,
  estimateStrands,
  type Estimator,
} from '../../../state/files/export-estimates';
import { exportShot } from '../../../state/files/export-shot';
import { exportStrands } from '../../../state/files/export-strands';
import { saveGroomFile } from '../../../state/files/save';
import { ship } from '../../../state/files/ship';
import { useLayout } from '../../../state/layout';
import type { ManualPage } from '../../../state/manual';
import type { PlatformPort } from '../../../state/ports/platform';
import { settingsIn } from '../../../state/settings';
import { useView } from '../../../state/view';
import { Button } from '../../controls/button';
import { Dialog } from '../../controls/dialog';
import { Segmented } from '../../controls/segmented';
import { useServices } from '../../services';
import { useMesh, useSettings } from '../../use-document';
import { TaskProgress, useDialogTask, type DialogTask } from '../dialog-task';
import { LostNames } from '../lost-names';
import { CacheSettings } from './cache-settings';
import { CardSettings } from './card-settings';
import './export.css';
import { ExportEstimate } from './export-estimate';
import { useExportedChannels, ExportedGrooms } from './exported-grooms';
import { LayoutSettings } from './layout-settings';
import { MapList } from './map-list';
import { MeshOutputs } from './mesh-outputs';
import { OutfitMasks } from './outfit-masks';
import { PackedMaps } from './packed-maps';
import { ShipSettings } from './ship/ship-settings';
import { StrandSettings } from './strand-settings';
import { TargetSettings } from './target-settings';

function MapSettings({ task, start }: DialogTask): ReactElement {
  const { platform } = useServices();
  const options = optionsFor([useExportedChannels()], useSettings().maps);
  return (
    <div className="export-columns">
      <div className="stack">
        <TargetSettings options={options} />
        <LayoutSettings options={options} />
      </div>
      <div className="export-outputs">
        <MapList
          options={options}
          busy={task !== undefined}
          onDownload={(map) => start(() => exportOneMap(platform, options, map))}
        />
        <OutfitMasks options={options} />
        <PackedMaps packs={options.packs} />
        <MeshOutputs options={options} />
      </div>
    </div>
  );
}

interface ExportKind {
  /** Export opens on the tab of the workspace that the artist is in. */
  readonly id: 'ship' | 'groom' | 'strands' | 'cards' | 'animate';
  readonly manual: ManualPage;
  readonly label: string;
  readonly summary?: string;
  readonly Settings: ComponentType<DialogTask>;
  readonly estimator: Estimator;
  readonly command: string;
  readonly run: (platform: PlatformPort) => Promise<true | undefined>;
}

const MAPS: ExportKind = {
  id: 'groom',
  manual: 'reference/export',
  label: 'Maps',
  summary: 'One zip, with groom.json and a manifest',
  Settings: MapSettings,
  estimator: estimateMaps,
  command: 'bake',
  run: (platform) => exportProject(platform, settingsIn().maps),
};

const KINDS: readonly ExportKind[] = [
  {
    id: 'ship',
    manual: 'reference/ship',
    label: 'Ship',
    Settings: ShipSettings,
    estimator: estimateShip,
    command: 'ship',
    run: ship,
  },
  MAPS,
  {
    id: 'strands',
    manual: 'reference/export',
    label: 'Strands',
    summary: 'One file of curves',
    Settings: StrandSettings,
    estimator: estimateStrands,
    command: 'strands',
    run: exportStrands,
  },
  {
    id: 'cards',
    manual: 'reference/export',
    label: 'Cards',
    summary: 'One zip, with levels of detail and maps',
    Settings: CardSettings,
    estimator: estimateCards,
    command: 'cards',
    run: exportCards,
  },
  {
    id: 'animate',
    manual: 'shots',
    label: 'Caches',
    summary: 'One zip of hair, skin and cloth in motion',
    Settings: CacheSettings,
    estimator: estimateShot,
    command: 'simulate',
    run: exportShot,
  },
];

function kindInUse(): ExportKind['id'] {
  const { workspace } = useLayout.getState();
  if (useView.getState().scene.mode.kind === 'cards') return 'cards';
  return workspace === 'hair' || workspace === 'coats' ? 'strands' : workspace;
}

export function ExportDialog({ opensOnShip }: { readonly opensOnShip: boolean }): ReactElement {
  const { platform } = useServices();
  const { task, start } = useDialogTask();
  const [chosen, setChosen] = useState<ExportKind['id']>(opensOnShip ? 'ship' : kindInUse());
  const mesh = useMesh();
  const kinds = KINDS.filter((kind) => mesh.rig || kind.id !== 'animate');
  const { id, label, manual, summary, Settings, estimator, command, run } =
    kinds.find((kind) => kind.id === chosen) ?? MAPS;
  const { target, triangles } = settingsForTarget(useSettings().ship);
  const isShip = id === 'ship';

  const footer = (
    <>
      {task ? (
        <TaskProgress task={task} />
      ) : (
        <>
          {!isShip && (
            <Button variant="quiet" icon={Braces} onPress={() => void saveGroomFile(platform)}>
              This groom as JSON
            </Button>
          )}
          <span className="spacer" />
          <div className="export-outlook">
            {summary && <span className="muted export-summary">{summary}</span>}
            <ExportEstimate
              key={id}
              label={isShip ? 'Download' : label}
              estimator={estimator}
              command={command}
            />
          </div>
        </>
      )}
      <Button
        variant="primary"
        icon={Download}
        autoFocus
        isDisabled={isShip && describeShortBudget(mesh, triangles) !== undefined}
        isPending={task !== undefined}
        onPress={() => start(() => run(platform), closeFileDialog)}
      >
        {isShip ? `Ship for ${SHIP_NOTES[target].destination}` : 'Export'}
      </Button>
    </>
  );
  return (
    <Dialog title="Ship or export" manual={manual} size="large" onClose={closeFileDialog} footer={footer}>
      <div className="export-kinds">
        <Segmented bare label="What to export" value={id} options={kinds} onChange={setChosen} />
        <ExportedGrooms />
      </div>
      <LostNames onlyShown />
      <Settings task={task} start={start} />
    </Dialog>
  );
}
