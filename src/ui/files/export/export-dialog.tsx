import { Braces, Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { closeFileDialog } from '../../../state/files/dialogs';
import { exportOneMap, exportProject, optionsFor, useExportOptions } from '../../../state/files/export';
import { saveGroomFile } from '../../../state/files/save';
import { Button } from '../../controls/button';
import { Dialog } from '../../controls/dialog';
import { useServices } from '../../services';
import { useGroom } from '../../use-document';
import { TaskProgress, useDialogTask } from '../dialog-task';
import './export.css';
import { LayoutSettings } from './layout-settings';
import { MapList } from './map-list';
import { MeshOutputs } from './mesh-outputs';
import { PackedMaps } from './packed-maps';
import { TargetSettings } from './target-settings';

export function ExportDialog(): ReactElement {
  const { platform } = useServices();
  const { task, start } = useDialogTask();
  const groom = useGroom((open) => open);
  const options = optionsFor(groom, useExportOptions());
  const busy = task !== undefined;

  const footer = (
    <>
      {task ? (
        <TaskProgress task={task} />
      ) : (
        <>
          <Button variant="quiet" icon={Braces} onPress={() => void saveGroomFile(platform)}>
            Groom JSON only
          </Button>
          <span className="spacer" />
          <span className="muted export-summary">One zip, with groom.json and a manifest</span>
        </>
      )}
      <Button
        variant="primary"
        icon={Download}
        autoFocus
        isPending={busy}
        onPress={() => start(() => exportProject(platform, options), closeFileDialog)}
      >
        Export
      </Button>
    </>
  );
  return (
    <Dialog title="Export" size="large" onClose={closeFileDialog} footer={footer}>
      <div className="export-columns">
        <div className="stack">
          <TargetSettings options={options} />
          <LayoutSettings options={options} />
        </div>
        <div className="export-outputs">
          <MapList
            options={options}
            busy={busy}
            onDownload={(map) => start(() => exportOneMap(platform, options, map))}
          />
          <PackedMaps packs={options.packs} />
          <MeshOutputs options={options} />
        </div>
      </div>
    </Dialog>
  );
}
