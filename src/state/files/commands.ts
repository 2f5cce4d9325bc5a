import type { CommandTable } from '../commands';
import type { PlatformPort } from '../ports/platform';
import { chooseAccessories } from './accessories';
import { chooseClips } from './clips';
import { showFileDialog } from './dialogs';
import { importLayerFile } from './layers';
import { chooseCurves, chooseFiles, chooseFolder, chooseModel, importGrooms, startAfresh } from './open';
import { saveGroomFile, saveProjectFile } from './save';

export function fileCommands(platform: PlatformPort): CommandTable {
  const command = (
    label: string,
    run: (platform: PlatformPort) => unknown,
    key?: string,
  ): CommandTable[string] => ({
    label,
    group: 'File',
    keys: key ? [key] : undefined,
    // Otherwise the browser would take these keys while a field has the focus.
    whileTyping: true,
    run: () => void run(platform),
  });
  return {
    'new-groom': command('Start afresh', startAfresh),
    open: command('Open…', chooseFiles, 'Mod+O'),
    'open-folder': command('Open folder…', chooseFolder),
    'replace-model': command('Replace the model…', chooseModel),
    'import-groom': command('Import groom…', importGrooms),
    'import-hair': command('Import hair or guides…', chooseCurves),
    'import-layer': command('Import layer…', importLayerFile),
    'add-clips': command('Add clips…', chooseClips),
    'add-accessory': command('Add a hat or accessory…', chooseAccessories),
    'add-garment': command('Add a garment…', () => chooseAccessories(platform, { role: 'garment' })),
    projects: command('Projects and autosaves…', () => showFileDialog({ kind: 'projects' })),
    'save-project': command('Save project', saveProjectFile, 'Mod+S'),
    'save-groom': command('Save groom', saveGroomFile),
    ship: command('Ship…', () => showFileDialog({ kind: 'ship' })),
    export: command('Export…', () => showFileDialog({ kind: 'export' }), 'Mod+E'),
    picture: command('Picture or video…', () => showFileDialog({ kind: 'picture' })),
  };
}
