import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { version } from '../../../package.json';
import { InputError } from '../../core/input-error';
import { measureBounds, type Bounds } from '../../core/mesh/bounds';
import { hashMesh } from '../../core/mesh/hash';
import { compareMotion, type Movement, type Performance } from '../../core/rig/compare-motion';
import { findClip, lastFrameOf } from '../../core/rig/shot-steps';
import { previewShot } from '../../pipeline/batch/previews';
import { PREVIEW_FILE, type ShotResult } from '../../pipeline/batch/results';
import type { ShotSettings, TaskOf } from '../../pipeline/batch/tasks';
import { loadMesh } from '../../pipeline/load-mesh';
import { diskFile, findOnDisk } from '../disk-files';
import { simulateShot } from '../simulate';
import { pathIn, type Batch } from './batch';
import { readRecord, statePath, writeAtomically } from './records';
import type { RunStage, StageContext } from './stage';
import { isUnchanged, keyOf, listFiles } from './stamps';

interface Animation extends Performance {
  readonly box: Bounds;
}

/** What a shot's caches, or its override, were made from. */
interface Baseline extends Performance {
  /** Ties it to the record, which is written later. */
  readonly id: string;
}

type Context = StageContext<'simulate'>;

const ANIMATION_FILE = 'animation.bin';

export const animationStage: RunStage<'animation'> = async ({
  batch,
  task: { settings },
  draft,
  progress,
}) => {
  const path = pathIn(batch, settings.mesh);
  const { mesh } = await loadMesh(await diskFile(path), { findFile: findOnDisk(path), progress });
  const animation: Animation = { ...findClip(mesh, settings.clip), box: measureBounds(mesh) };
  writeFileSync(join(draft, ANIMATION_FILE), serialize(animation));
  return { result: { rest: hashMesh({ ...mesh, rig: undefined }) } };
};

function readBaseline({ batch, task, before }: Context): Baseline | undefined {
  try {
    const baseline = deserialize(readFileSync(statePath(batch, task, 'bin'))) as Baseline;
    return baseline.id === before?.outcome.result.baseline ? baseline : undefined;
  } catch {
    return undefined;
  }
}

const percent = (share: number): string => `${Number((share * 100).toPrecision(2))}%`;

/** A collider's path may end in @ and a joint. */
const jointsOf = (colliders: readonly string[] = []): string[] =>
  colliders.flatMap((entry) => /@([^@]+)$/.exec(entry)?.[1] ?? []);

function flagsOf(
  batch: Batch,
  { garments, colliders, ...settings }: ShotSettings,
): Omit<Parameters<typeof simulateShot>[2], 'out'> {
  const locate = (path: string): string => pathIn(batch, path);
  return { ...settings, garment: garments?.map(locate), collider: colliders?.map(locate) };
}

/** The files that an override depends on, as far as the job names them. */
const namedFiles = ({ groom, garments = [], colliders = [] }: ShotSettings): string[] => [
  groom,
  ...garments,
  ...colliders.flatMap((entry) => [entry, entry.replace(/@[^@]+$/, '')]),
];

async function noteOverride(
  { batch, note, hashes }: Context,
  override: string,
): Promise<{ key: string; names: string[] }> {
  const folder = pathIn(batch, override);
  const files = listFiles(folder);
  if (files.length === 0)
    throw new InputError(`${folder}: the override must be a folder that holds the shot's caches.`);
  const known = hashes();
  for (const file of files) await note(join(folder, file));
  const added = Object.entries(hashes()).filter(([name]) => !(name in known));
  return { key: keyOf(added.map(([, hash]) => hash)), names: added.map(([name]) => name) };
}

/** Simulates a shot, unless it has an override or only its animation changed, and by less than the threshold. */
export const simulateStage: RunStage<'simulate'> = async (context) => {
  const { batch, task, draft, before, note, forget, hashes, progress } = context;
  const { threshold, override, mesh, ...settings } = task.settings;
  const source = batch.tasks[(task.needs ?? 0) - 1] as TaskOf<'animation'>;
  const delivery = readRecord(batch, source).success;
  if (!delivery) throw new InputError(`${batch.path}: task ${source.number} has to run first.`);
  const animation = deserialize(readFileSync(join(batch.out, source.folder, ANIMATION_FILE))) as Animation;
  const { fps, loop } = settings;
  const [first, last] = settings.frames ?? [0, lastFrameOf(animation.clip, fps)];
  const earlier = before?.outcome.result;

  for (const name of Object.keys(delivery.inputs)) await note(pathIn(batch, name));
  if (Object.entries(delivery.inputs).some(([name, { hash }]) => hashes()[name] !== hash))
    throw new InputError(`${pathIn(batch, mesh)}: it changed while the job ran. Run the job again.`);
  const manual = override === undefined ? undefined : await noteOverride(context, override);
  const isOther = (name: string): boolean => !(name in delivery.inputs) && !manual?.names.includes(name);
  const basisNow = (): string =>
    keyOf([
      !manual && version,
      settings,
      first,
      last,
      delivery.outcome.result.rest,
      Object.entries(hashes())
        .filter(([name]) => isOther(name))
        .sort(),
    ]);
  const rebase = (result: Omit<ShotResult, 'baseline' | 'basis' | 'others' | 'moved'>): ShotResult => {
    const id = keyOf([basisNow(), hashes()]);
    writeAtomically(statePath(batch, task, 'bin'), serialize({ ...animation, id } satisfies Baseline));
    return {
      ...result,
      baseline: id,
      basis: basisNow(),
      others: Object.keys(hashes()).filter(isOther),
      moved: 0,
    };
  };

  for (const name of manual ? namedFiles(task.settings) : (earlier?.others ?? []))
    await note(pathIn(batch, name));
  const baseline = readBaseline(context);
  const joints = jointsOf([...(settings.colliders ?? []), ...(earlier?.report?.dynamics.colliders ?? [])]);
  const movement: Movement | undefined =
    baseline && basisNow() === earlier?.basis
      ? compareMotion(baseline, animation, { first, last, fps, loop }, animation.box, joints)
      : undefined;
  const holds = movement !== undefined && movement.share <= threshold;
  const moved =
    movement &&
    `The animation has moved by ${percent(movement.share)} of the character's size, at frame ${movement.frame}`;

  if (manual) {
    const delivered = `Its caches are in ${pathIn(batch, override ?? '')}.`;
    const kept = { standing: {}, status: 'override', message: delivered } as const;
    if (earlier?.override !== manual.key) return { ...kept, result: rebase({ override: manual.key }) };
    const message = `${moved ?? 'The groom, the model or a setting has changed'} since the override was made. ${delivered}`;
    return {
      ...kept,
      ...(!holds && { status: 'stale', message }),
      result: { ...earlier, moved: movement?.share ?? 0 },
    };
  }
  if (
    holds &&
    !batch.force &&
    before &&
    earlier &&
    (await isUnchanged(before.outputs, (name) => join(batch.out, name)))
  ) {
    const message =
      movement.share > 0 ? `${moved}, which is within the threshold of ${percent(threshold)}.` : undefined;
    return {
      standing: before.outputs,
      status: 'kept',
      message,
      warnings: before.outcome.warnings,
      result: { ...earlier, moved: movement.share },
    };
  }

  // A file that only the last run read is an input no longer.
  for (const name of earlier?.others ?? []) forget(name);
  const preview = previewShot(first, last, settings.up);
  const flags = { ...flagsOf(batch, task.settings), out: draft };
  const report = await simulateShot(
    pathIn(batch, mesh),
    pathIn(batch, settings.groom),
    flags,
    progress,
    preview.add,
  );
  const { bytes, frames: previewFrames } = preview.finish();
  writeFileSync(join(draft, PREVIEW_FILE), bytes);
  return { warnings: report.warnings, result: rebase({ report, previewFrames }) };
};
