// Where the artist was in a project. It is no part of the work, so it is neither undone nor saved in a file.
import { idsOf } from '../core/document/tables';
import { activateGroom, useDocument } from './document';
import { showWorkspace, useLayout, WORKSPACES } from './layout';

const KEY = 'pelage-place';

/** Goes back to the workspace and groom that the open project was left in, and keeps them stored until the returned function is called. */
export function rememberPlace(storage: Pick<Storage, 'getItem' | 'setItem'>): () => void {
  const { project } = useDocument.getState();
  const [projectId, workspaceId, groomNumber] = storage.getItem(KEY)?.split(' ') ?? [];
  if (project && project.id === projectId) {
    const groom = project.grooms.at(Number(groomNumber));
    if (groom) activateGroom(groom.id);
    showWorkspace(idsOf(WORKSPACES).find((id) => id === workspaceId) ?? 'groom');
  }

  let stored = '';
  const save = (): void => {
    const { project, active } = useDocument.getState();
    const number = project?.grooms.findIndex(({ id }) => id === active?.id);
    const place = [project?.id, useLayout.getState().workspace, number].join(' ');
    if (place !== stored) storage.setItem(KEY, (stored = place));
  };
  const stops = [useDocument.subscribe(save), useLayout.subscribe(save)];
  return () => stops.forEach((stop) => stop());
}
