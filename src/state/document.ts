import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { Groom } from '../core/document/groom';
import { checkGroomSizes } from '../core/document/groom-size';
import type { GroomedModel } from '../core/document/groomed-model';
import { isShown, onModel, type Project, type ProjectGroom } from '../core/document/project';
import { findGroom, setGroom } from '../core/edit/edit-grooms';
import { clearNotices, notify, reportRefusal } from './activity';
import { remember, type Step } from './history';

export interface DocumentState {
  /** Null only until the first project has loaded. */
  readonly project: Project | null;
  /** The groom that tools act on. It is the same object for as long as that groom and its model are. */
  readonly active: ProjectGroom | null;
  readonly past: readonly Step[];
  readonly future: readonly Step[];
  /** While a drag is under way: its label, and the project as it stood before it. */
  readonly gesture: Step | null;
  /** The same, while a change is shown that the artist has yet to accept. Nothing else can be edited meanwhile. */
  readonly preview: Step | null;
}

export const useDocument = create<DocumentState>(() => ({
  project: null,
  active: null,
  past: [],
  future: [],
  gesture: null,
  preview: null,
}));

/** The project as it is apart from a drag or a preview that is under way. */
export const settledProject = ({ project, gesture, preview }: DocumentState): Project | null =>
  (gesture ?? preview)?.project ?? project;

/** If the active groom is gone, the one in its place in the list takes over. A project opens on one that shows. */
function show(project: Project, history: Partial<DocumentState>, wanted?: string): void {
  const { project: before, active: old } = useDocument.getState();
  const place =
    before?.id === project.id
      ? before.grooms.findIndex(({ id }) => id === old?.id)
      : Math.max(
          0,
          project.grooms.findIndex((named) => isShown(project, named)),
        );
  const named =
    findGroom(project, wanted ?? old?.id) ?? project.grooms[Math.min(place, project.grooms.length - 1)];
  const active = onModel(project, named);
  if (before?.id !== project.id || before.model.mesh.positions !== project.model.mesh.positions)
    clearNotices();
  useDocument.setState({ ...history, project, active: shallow(active, old) ? old : active });
}

/** Opens a project with an empty history. */
export function resetDocument(project: Project): void {
  show(project, { past: [], future: [], gesture: null, preview: null });
}

export function activateGroom(id: string): void {
  const { project } = useDocument.getState();
  if (project) show(project, {}, id);
}

/** The project for a new edit to start from, if it may be edited now. */
function startEdit(): Project | null {
  commitGesture();
  const { project, preview } = useDocument.getState();
  if (preview) notify('info', `“${preview.label}” is only being previewed. Apply or cancel it first.`);
  return preview ? null : project;
}

/** Starts one undo step that may take many updates. */
export function beginGesture(label: string): void {
  const project = startEdit();
  if (project) useDocument.setState({ gesture: { label, project } });
}

/** A change to the active groom, as a change to its project. */
export const ofGroom =
  (change: (groom: Groom) => Groom) =>
  (project: Project): Project => {
    const { id, groom } = findGroom(project, useDocument.getState().active?.id) ?? project.grooms[0];
    return setGroom(project, id, change(groom));
  };

/** Every change passes here. One past a limit throws, and any other makes a sample the artist's own. */
function applyChange(project: Project, change: (project: Project) => Project): Project {
  const changed = change(project);
  checkGroomSizes(changed.grooms);
  const isEdited = changed !== project && project.untouched && changed.id === project.id;
  return isEdited ? { ...changed, untouched: undefined } : changed;
}

/** Changes the project as it now stands. Does nothing once the gesture has been cancelled. */
export function updateProjectGesture(change: (project: Project) => Project): void {
  const { project, gesture } = useDocument.getState();
  if (!project || !gesture) return;
  reportRefusal(() => {
    const changed = applyChange(project, change);
    if (changed !== project) show(changed, {});
  });
}

export function updateGesture(change: (groom: Groom) => Groom): void {
  updateProjectGesture(ofGroom(change));
}

/** For a gizmo, which may hold either volumes or an accessory. */
export function updateActiveGesture(change: () => Pick<GroomedModel, 'groom' | 'accessories'>): void {
  const { groom, accessories = [] } = change();
  updateProjectGesture((project) =>
    accessories === project.accessories ? ofGroom(() => groom)(project) : { ...project, accessories },
  );
}

export function commitGesture(): void {
  const { project, past, gesture } = useDocument.getState();
  if (!project || !gesture) return;
  if (project === gesture.project) useDocument.setState({ gesture: null });
  else useDocument.setState({ past: remember(past, gesture, project), future: [], gesture: null });
}

export function cancelGesture(): void {
  const { gesture } = useDocument.getState();
  if (gesture) show(gesture.project, { gesture: null });
}

/** Shows another state of the project, or another one than is being previewed, until `endPreview`. */
export function showPreview(label: string, shown: Project): void {
  commitGesture();
  const { project, preview } = useDocument.getState();
  if (project) show(shown, { preview: preview ?? { label, project } });
}

/** Gives whether there was one. Applying it is one undo step. */
export function endPreview(outcome: 'apply' | 'cancel'): boolean {
  const { project, preview, past } = useDocument.getState();
  if (!project || !preview) return false;
  if (outcome === 'cancel') show(preview.project, { preview: null });
  else
    show(
      { ...project, untouched: undefined },
      { preview: null, past: remember(past, preview, project), future: [] },
    );
  return true;
}

/** For work that needs the project as it really is, such as saving it. */
export function leavePreview(): void {
  const { preview } = useDocument.getState();
  if (endPreview('cancel'))
    notify('info', `The preview of “${preview?.label}” has ended, and was not applied.`);
}

/** One whole undo step. A refusal is thrown, so that the rest of the caller's work stops too. */
export function editProject(label: string, change: (project: Project) => Project): void {
  const project = startEdit();
  if (!project) return;
  const changed = applyChange(project, change);
  if (changed !== project)
    show(changed, { past: remember(useDocument.getState().past, { label, project }, changed), future: [] });
}

export function editGroom(label: string, change: (groom: Groom) => Groom): void {
  reportRefusal(() => editProject(label, ofGroom(change)));
}

/** The groom that a step through history changes becomes the active one, so that the change is seen. */
function travel(from: Project, to: Project, history: Partial<DocumentState>): void {
  const changed = to.grooms.filter(({ id, groom }) => findGroom(from, id)?.groom !== groom);
  show(to, history, changed.length === 1 ? changed[0].id : undefined);
}

export function undo(): void {
  if (endPreview('cancel')) return;
  commitGesture();
  const { project, past, future } = useDocument.getState();
  const step = past.at(-1);
  if (project && step)
    travel(project, step.project, { past: past.slice(0, -1), future: [...future, { ...step, project }] });
}

export function redo(): void {
  const project = startEdit();
  const { past, future } = useDocument.getState();
  const step = future.at(-1);
  if (project && step)
    travel(project, step.project, {
      past: remember(past, { ...step, project }, step.project),
      future: future.slice(0, -1),
    });
}
