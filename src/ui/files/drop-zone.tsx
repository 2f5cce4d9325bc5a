import { FolderInput } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { closeFileDialog } from '../../state/files/dialogs';
import { openDrop } from '../../state/files/open';
import { useServices } from '../services';

/** The whole window takes files. Other drags, such as reordering volumes, pass through. */
export function DropZone(): ReactElement | null {
  const { platform } = useServices();
  const [over, setOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const listen = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      handle: (transfer: DataTransfer) => void,
    ): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          event.stopPropagation();
          handle(event.dataTransfer);
        },
        { capture: true, signal: listening.signal },
      );
    // Each element that the drag crosses reports its own enter and leave.
    let depth = 0;
    const deepen = (by: number): void => setOver((depth = Math.max(0, depth + by)) > 0);
    listen('dragenter', () => deepen(1));
    listen('dragleave', () => deepen(-1));
    listen('dragover', (transfer) => (transfer.dropEffect = 'copy'));
    listen('drop', (transfer) => {
      deepen(-depth);
      closeFileDialog();
      void openDrop(platform, transfer);
    });
    return () => listening.abort();
  }, [platform]);

  if (!over) return null;
  return (
    <div className="drop-zone">
      <FolderInput aria-hidden />
      <strong>Drop to open</strong>
      <span>OBJ, glTF, GLB or FBX with its textures, a folder or a zip, a groom, a layer or a project</span>
      <span className="muted">A model alone keeps your groom. Nothing leaves this device.</span>
    </div>
  );
}
