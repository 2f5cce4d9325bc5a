import type { Project } from '../../core/document/project';
import { newestVersion } from '../../io/migrate/migrate';
import { storeProject, type StoredProject } from '../../io/project/store-project';
import type { Save } from './record';

export function describeProject(project: Project, id: string): Save & StoredProject {
  const { documents, assets, meshHash } = storeProject(project);
  const record = {
    version: newestVersion('autosave'),
    id,
    line: project.id,
    savedAt: Date.now(),
    name: project.model.mesh.name,
    volumes: project.grooms.reduce((sum, { groom }) => sum + groom.volumes.length, 0),
    grooms: project.grooms.length,
    untouched: project.untouched === true,
    mesh: meshHash,
    accessories: project.accessories.map(({ name }) => ({ name })),
    assets: [...assets.keys()],
  };
  return { record, documents, assets };
}
