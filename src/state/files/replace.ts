import type { Project } from '../../core/project';
import { editProject, resetDocument, useDocument } from '../document';
import type { Work } from '../ports/platform';
import { selectVolumes, useSelection } from '../selection';
import { changeScene } from '../view';
import { upAxes, whenAutosaved } from './autosave';
import { beginLine, sampleGrooms, sampleOutfits } from './origins';

/** Puts another piece of work in place of what is open, as one undo step. Resolves once it is autosaved. */
export function replaceProject(label: string, project: Project, line?: string): Promise<void> {
  beginLine(project, line);
  selectVolumes([]);
  useSelection.setState({ layer: null });
  if (useDocument.getState().project) editProject(label, () => project);
  else resetDocument(project);
  return whenAutosaved();
}

export function replaceWork(
  label: string,
  { project, line, untouched, up }: Omit<Work, 'line'> & { readonly line?: string },
): Promise<void> {
  if (untouched) sampleGrooms.add(project.groom);
  if (untouched && project.accessories) sampleOutfits.add(project.accessories);
  upAxes.set(project.mesh.positions, up);
  const replaced = replaceProject(label, project, line);
  changeScene({ up });
  return replaced;
}
