import { shallow } from 'zustand/shallow';
import { idsIn } from '../../core/base/collections';
import { newId } from '../../core/document/create';
import { InputError } from '../../core/base/input-error';
import {
  baseName,
  CURVE_EXTENSIONS,
  extensionOf,
  foldName,
  MESH_EXTENSIONS,
  OPENABLE_EXTENSIONS,
  PICTURE_EXTENSIONS,
} from '../../core/base/formats';
import { clearNotices, type TaskContext } from '../activity';
import { editProject, leavePreview, useDocument } from '../document';
import { chooseGroom } from '../groom-actions';
import type { OpenedFiles, PickedFile, PlatformPort } from '../ports/platform';
import { whenAutosaved } from './autosave';
import { missingMaps, withExtras } from './combine';
import { explainLayers, fitLayers } from './fit-layers';
import { makeStarterGroom } from './made-on';
import { isStock, planMerge, withClips, withoutOwnCopy } from './merge-opened';
import { planHair } from './open-hair';
import { replaceProject } from './replace';
import { reportOpened } from './report';
import { runInTurn, runOnProject, type TurnContext } from './turns';

const MODEL_EXTENSIONS = [...MESH_EXTENSIONS, ...PICTURE_EXTENSIONS, '.mtl', '.bin'];

/** A picture that an open groom names as a map is that map, whether it was missing or has been repainted. */
async function claimMaps(
  platform: PlatformPort,
  opened: OpenedFiles,
  task: TaskContext,
): Promise<OpenedFiles> {
  const { grooms = [] } =
    opened.grooms.length > 0 ? opened : (opened.project ?? useDocument.getState().project ?? {});
  const baseMaps = grooms.flatMap(({ groom }) => groom.baseMaps);
  const images = [...opened.images];
  const textures = [];
  for (const picture of opened.textures) {
    const name = baseMaps.find(({ image }) => foldName(image) === foldName(picture.name))?.image;
    if (name === undefined) textures.push(picture);
    else images.push(await platform.run('readMap', [{ ...picture, name }], task));
  }
  return { ...opened, images, textures };
}

async function applyFiles(
  platform: PlatformPort,
  files: readonly PickedFile[],
  isAdding: boolean,
  turn: TurnContext,
): Promise<void> {
  const { project: open } = useDocument.getState();
  // A model comes in the pose that the artist's grooms lie on.
  const pose = open && !isStock(open) ? open.model.pose : undefined;
  const read = await platform.run('openFiles', [files, pose], turn);
  if (read.model || read.project) turn.supersedeModels();
  await turn.awaitTurn();
  const claimed = await claimMaps(platform, await withoutOwnCopy(platform, read, turn), turn);
  const opened = await withClips(platform, claimed, turn);
  const plain = await planMerge(platform, opened, isAdding, turn);
  const hair = await planHair(platform, opened.curves, plain, turn);
  const { merge } = hair;
  const host = opened.layers.length > 0 ? merge(useDocument.getState().project) : null;
  const { layers, differences } = host
    ? await fitLayers(platform, opened.layers, host, turn)
    : { layers: [], differences: [] };
  turn.signal.throwIfAborted();
  leavePreview();

  const { project: before } = useDocument.getState();
  const merged = merge(before);
  const label = `Open ${opened.model?.mesh.name ?? describe(files)}`;
  const keepsGrooms = before?.grooms[0].groom.volumes === merged.grooms[0].groom.volumes;
  const filled = withExtras(merged, { ...opened, layers });
  if (keepsGrooms) editProject(label, () => filled);
  else void replaceProject(label, filled);
  const added = keepsGrooms ? merged.grooms.at(before.grooms.length) : undefined;
  if (added) chooseGroom(added.id);
  const { project } = useDocument.getState();
  const unfit = (): void => editProject('Leave the layer unfitted', () => withExtras(merged, opened));
  if (host) explainLayers({ layers, differences }, merged, unfit);
  await whenAutosaved();
  if (project) reportOpened(platform, { opened, before, project, missing: missingMaps(project) });
  opened.clipEdit?.report();
  hair.report();
}

function describe(files: readonly PickedFile[]): string {
  return files.length === 1 ? baseName(files[0].path) : `${files.length} files`;
}

/** Opens any mix of files as one undo step. Nothing changes unless all of them can be read. With `isAdding`, grooms join those that are there. */
export async function openFiles(
  platform: PlatformPort,
  files: readonly PickedFile[],
  isAdding = false,
): Promise<void> {
  if (files.length === 0) return;
  clearNotices();
  const extensions = files.map(({ path }) => extensionOf(path));
  const onlyModel =
    extensions.some((extension) => MESH_EXTENSIONS.includes(extension)) &&
    extensions.every((extension) => MODEL_EXTENSIONS.includes(extension));
  await runInTurn(`Opening ${describe(files)}`, (turn) => applyFiles(platform, files, isAdding, turn), {
    onlyModel,
  });
}

export async function openDrop(platform: PlatformPort, transfer: DataTransfer): Promise<void> {
  const listing = platform.droppedFiles(transfer);
  await runInTurn('Reading the drop', async ({ signal }) => {
    const files = await listing;
    signal.throwIfAborted();
    if (files.length === 0) throw new InputError('The drop holds no files.');
    void openFiles(platform, files);
  });
}

export const ACCEPTED_FILES = OPENABLE_EXTENSIONS.join(',');

export async function chooseFiles(platform: PlatformPort): Promise<void> {
  await openFiles(platform, await platform.pickFiles({ accept: ACCEPTED_FILES, multiple: true }));
}

export async function chooseFolder(platform: PlatformPort): Promise<void> {
  await openFiles(platform, await platform.pickFiles({ folder: true }));
}

export async function chooseModel(platform: PlatformPort): Promise<void> {
  const accept = [...MODEL_EXTENSIONS, '.zip'].join(',');
  await openFiles(platform, await platform.pickFiles({ accept, multiple: true }));
}

export async function chooseCurves(platform: PlatformPort): Promise<void> {
  await openFiles(
    platform,
    await platform.pickFiles({ accept: ['.obj', ...CURVE_EXTENSIONS].join(), multiple: true }),
  );
}

export async function importGrooms(platform: PlatformPort): Promise<void> {
  await openFiles(platform, await platform.pickFiles({ accept: '.json,.png', multiple: true }), true);
}

/** Starts again on the open model. What was there stays among the autosaves. */
export function startAfresh(platform: PlatformPort): Promise<void> {
  return runOnProject('Starting afresh', async ({ model }, task) => {
    const grooms = [await makeStarterGroom(platform, model, task)];
    const { project, past } = useDocument.getState();
    if (project?.model !== model) return;
    // Grooms that have only just been carried here are kept with the model that they came from.
    const from = past.at(-1)?.project;
    const isCarried =
      from &&
      from.id !== project.id &&
      from.model !== model &&
      shallow(idsIn(from.grooms), idsIn(project.grooms));
    await replaceProject('Start afresh', {
      ...project,
      id: isCarried ? project.id : newId(),
      untouched: undefined,
      grooms,
      images: [],
    });
  });
}
