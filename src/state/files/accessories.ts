import {
  createAccessory,
  type Accessory,
  type AccessorySettings,
  type Placement,
} from '../../core/document/accessory';
import { addAccessory } from '../../core/edit/edit-accessories';
import { InputError } from '../../core/base/input-error';
import { baseName, MESH_EXTENSIONS, PICTURE_EXTENSIONS } from '../../core/base/formats';
import type { Model, Project } from '../../core/document/project';
import { SAMPLE_ACCESSORIES, SAMPLE_HEAD, SAMPLES, type SampleAccessory } from '../../core/document/samples';
import type { Mesh } from '../../core/geometry/mesh/mesh';
import { editAccessory } from '../accessory-actions';
import { notify, type TaskContext } from '../activity';
import { editProject, useDocument } from '../document';
import { longestFur } from '../groom-actions';
import type { PickedFile, PlatformPort } from '../ports/platform';
import { selectAccessory } from '../selection';
import { chooseTool } from '../tools';
import { whenAutosaved } from './autosave';
import { showSample } from './samples';
import { runInTurn, runOnProject } from './turns';

export function seatOnModel(platform: PlatformPort, accessory: Accessory): Promise<void> {
  return runOnProject(`Placing ${accessory.name}`, async ({ model: { mesh, up, metresPerUnit } }, task) => {
    const placement = await platform.run(
      'seatAccessory',
      [accessory.mesh, { mesh, up, metresPerUnit }],
      task,
    );
    editAccessory('Place', accessory, placement);
  });
}

/** Adds them as one undo step, and says so if one does not sit on the model. */
async function wear(platform: PlatformPort, added: readonly Accessory[], task: TaskContext): Promise<void> {
  const { active } = useDocument.getState();
  if (!active) throw new InputError('There is no model to put this on. Open a model first.');
  editProject(`Add ${added.map(({ name }) => `“${name}”`).join(', ')}`, (open) =>
    added.reduce(addAccessory, open),
  );
  selectAccessory(added[added.length - 1].id);
  chooseTool('select');
  // The drape test says what is wrong with a garment.
  for (const accessory of added.filter(({ role }) => role === 'rigid')) {
    const problem = await platform.run('checkFit', [active.mesh, accessory, longestFur()], task);
    const action = { label: 'Place on the model', run: () => void seatOnModel(platform, accessory) };
    if (problem) notify('warning', problem.message, problem.kind === 'cuts' ? undefined : action);
  }
  await whenAutosaved();
}

async function readAccessories(
  platform: PlatformPort,
  files: readonly PickedFile[],
  settings: Partial<AccessorySettings>,
  task: TaskContext,
): Promise<Accessory[]> {
  const { meshes, warnings } = await platform.run('openAccessories', [files], task);
  for (const warning of warnings) notify('warning', warning);
  return meshes.map((mesh) => createAccessory(mesh, settings));
}

export async function addAccessories(
  platform: PlatformPort,
  listing: Promise<readonly PickedFile[]>,
  settings: Partial<AccessorySettings> = {},
): Promise<void> {
  const files = await listing;
  if (files.length === 0) return;
  await runInTurn(`Adding ${baseName(files[0].path)}`, async (turn) => {
    const added = await readAccessories(platform, files, settings, turn);
    await turn.awaitTurn();
    await wear(platform, added, turn);
  });
}

export function chooseAccessories(
  platform: PlatformPort,
  settings?: Partial<AccessorySettings>,
): Promise<void> {
  const accept = [...MESH_EXTENSIONS, ...PICTURE_EXTENSIONS, '.mtl', '.bin', '.zip'].join(',');
  return addAccessories(platform, platform.pickFiles({ accept, multiple: true }), settings);
}

/** Trying one thing on after another is still only looking round. */
const isOnlySamples = ({ model, grooms, accessories }: Project): boolean =>
  model.isSample === true &&
  grooms.every(({ origin }) => origin === 'sample') &&
  accessories.every(({ mesh }) => SAMPLE_ACCESSORIES.some(({ file }) => file === mesh.name));

/** Where a sample goes on another model than the one that it was made for. */
async function placeSample(
  platform: PlatformPort,
  worn: Mesh,
  madeFor: string,
  { mesh, up, metresPerUnit }: Model,
  task: TaskContext,
): Promise<Placement> {
  if (madeFor === SAMPLE_HEAD) {
    const file = await platform.fetchSample(madeFor, task.signal);
    const { meshes } = await platform.run('openAccessories', [[file]], task);
    const fitted = await platform.run('fitHat', [worn, meshes[0], { mesh, up }], task);
    if (fitted) return fitted;
  }
  return platform.run('seatAccessory', [worn, { mesh, up, metresPerUnit }], task);
}

/** An untouched sample gives way to the one that it was made for. The artist's own work wears it instead. */
export function wearSample(
  platform: PlatformPort,
  { label, file, madeFor, joint, cloth }: SampleAccessory,
): Promise<void> {
  return runInTurn(`Adding ${label}`, async (turn) => {
    const files = [await platform.fetchSample(file, turn.signal)];
    await turn.awaitTurn();
    const wearers = madeFor.flatMap((id) => SAMPLES.filter((sample) => sample.id === id));
    const { project } = useDocument.getState();
    const isOpen = wearers.some(({ mesh }) => mesh === project?.model.mesh.name);
    if (!isOpen && (!project || isOnlySamples(project))) await showSample(platform, wearers[0], turn);
    const rides = useDocument.getState().active?.mesh.rig?.joints.some(({ name }) => name === joint);
    const settings = {
      name: label,
      ...(rides && { joint }),
      ...(cloth && ({ role: 'garment', cloth } as const)),
    };
    const [worn] = await readAccessories(platform, files, settings, turn);
    const model = useDocument.getState().project?.model;
    const isAtHome = !model || cloth || wearers.some(({ mesh }) => mesh === model.mesh.name);
    const placement = isAtHome ? {} : await placeSample(platform, worn.mesh, wearers[0].mesh, model, turn);
    await wear(platform, [{ ...worn, ...placement }], turn);
  });
}
