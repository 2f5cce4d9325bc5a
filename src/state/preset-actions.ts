import type { Groom } from '../core/document/groom';
import { upOf } from '../core/document/groomed-model';
import type { Anatomy } from '../core/document/anatomy';
import { HAIRSTYLES, type HairstyleId } from '../core/document/hairstyles';
import type { Model } from '../core/document/project';
import { millimetreOf } from '../core/edit/hair/head-size';
import type * as Pelts from '../core/edit/presets/apply-preset';
import { presetOf, PRESETS, type PresetId } from '../core/edit/presets/presets';
import { isPainted } from '../core/edit/presets/starter-groom';
import { notify, type TaskContext } from './activity';
import { changeGroom, changeProject } from './change';
import { useDocument } from './document';
import { explain } from './explain';
import { shapeOf } from './files/made-on';
import { showHair } from './files/open-hair';
import { runOnProject } from './files/turns';
import { generate } from './generate-actions';
import { setUnit } from './model-actions';
import type { PlatformPort, RunJob } from './ports/platform';
import { useTools } from './tools';

// The presets are on the first screen, so the code that lays them waits for a click.
const loadPelts = (): Promise<typeof Pelts> => import('../core/edit/presets/apply-preset');

/** Undefined if there is no body, and null if the model or the groom has been swapped meanwhile. */
async function findBody(run: RunJob, task: TaskContext, anew = false): Promise<Anatomy | undefined | null> {
  const { active } = useDocument.getState();
  if (!active) return null;
  const anatomy = await run(
    'findBody',
    [active.mesh, upOf(active), anew ? undefined : active.groom.anatomy],
    task,
  );
  const now = useDocument.getState().active;
  return now?.id === active.id && now.mesh === active.mesh && now.up === active.up ? anatomy : null;
}

export async function choosePreset(platform: PlatformPort, id: PresetId): Promise<void> {
  await runOnProject('Finding the body', async ({ model }, task) => {
    const { applyPreset, inModelColors, NO_BODY, peltOf } = await loadPelts();
    // A refit from the groom's old model would now carry the new fur off this one.
    const madeOn = await shapeOf(platform, model.mesh, task);
    const anatomy = peltOf(id) && (await findBody(platform.run, task));
    if (anatomy === null) return;
    generate(`${PRESETS[id].label} preset`, 'preset', ({ groom, mesh, up }) => {
      const laid = applyPreset(groom.madeOn ? { ...groom, madeOn } : groom, id, mesh, up, anatomy);
      return useTools.getState().keepsColors && isPainted(mesh) ? inModelColors(laid) : laid;
    });
    if (peltOf(id) && !anatomy) notify('info', NO_BODY);
  });
}

/** It holds for the next preset too. */
export async function keepModelColors(platform: PlatformPort, keepsColors: boolean): Promise<void> {
  useTools.setState({ keepsColors });
  const groom = useDocument.getState().active?.groom;
  const id = groom && presetOf(groom);
  if (id) await choosePreset(platform, id);
}

export async function chooseHairstyle(run: RunJob, id: HairstyleId): Promise<void> {
  const { label, groom: name } = HAIRSTYLES[id];
  await runOnProject('Fitting hair to the head', async ({ model }, task) => {
    const { placeHair } = await import('../core/edit/hair/place-hair');
    const groom = await run('makeHairstyle', [model.mesh, model.up, id], task);
    const before = useDocument.getState().project;
    if (before?.model.mesh !== model.mesh) return;
    changeProject(`${label} preset`, (project) => placeHair(project, name, groom, 'hairstyle'));
    showHair(groom);
    const after = useDocument.getState().project?.grooms ?? [];
    const hidden = before.grooms.find((named, i) => named.enabled && !after[i].enabled);
    if (hidden) explain(`“${hidden.name}” is kept, and hidden.`);
    if (name === 'Hair') checkHeadSize(groom, model);
  });
}

/** Times life size. A head beyond this is more likely in the wrong unit than a giant's. */
const LARGEST_HEAD = 4;

function checkHeadSize({ guides = [] }: Groom, { metresPerUnit }: Model): void {
  const times = millimetreOf(guides) * metresPerUnit * 1000;
  if (times > LARGEST_HEAD)
    notify(
      'warning',
      `This head is ${Math.round(times)} times life size, and its hair will swing and export so.`,
      { label: 'Make it life size', run: () => setUnit(metresPerUnit / times) },
    );
}

/** Puts the landmarks back where the model says. */
export async function resetLandmarks(run: RunJob): Promise<void> {
  await runOnProject('Finding the body', async (_, task) => {
    const { followAnatomy } = await loadPelts();
    const anatomy = await findBody(run, task, true);
    if (anatomy) changeGroom('Reset the landmarks', (groom) => followAnatomy(groom, anatomy));
    else if (anatomy === undefined) notify('info', 'No head or legs were found on this model.');
  });
}
