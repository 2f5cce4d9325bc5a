import { createNamedGroom } from '../../core/document/project';
import { SAMPLES, type Sample } from '../../core/document/samples';
import { startProject } from '../../core/edit/edit-grooms';
import type { TaskContext } from '../activity';
import type { PlatformPort } from '../ports/platform';
import { rememberShape, shapeOf } from './made-on';
import { replaceProject } from './replace';
import { runInTurn } from './turns';

async function readSample(
  platform: PlatformPort,
  sample: Sample,
  task: TaskContext,
): ReturnType<PlatformPort['fetchFirstSample']> {
  if (sample === SAMPLES[0]) {
    const first = await platform.fetchFirstSample(task.signal);
    if (first.groom.madeOn) rememberShape(first.model.mesh, first.groom.madeOn);
    return first;
  }
  const files = await Promise.all(
    [sample.mesh, sample.groom].map((name) => platform.fetchSample(name, task.signal)),
  );
  const { model, grooms } = await platform.run('openFiles', [files], task);
  if (!model || grooms.length === 0) throw new Error(`The sample ${sample.label} is incomplete.`);
  return { model, groom: grooms[0].groom };
}

export async function showSample(platform: PlatformPort, sample: Sample, task: TaskContext): Promise<void> {
  const { model, groom: shared } = await readSample(platform, sample, task);
  // Several samples share a groom, and it is at home on each of them.
  const groom = { ...shared, madeOn: await shapeOf(platform, model.mesh, task) };
  await replaceProject(`Open ${sample.label}`, {
    ...startProject({ ...model, isSample: true }, [createNamedGroom(groom, { origin: 'sample' })]),
    untouched: true,
  });
}

export function openSample(platform: PlatformPort, sample: Sample): Promise<void> {
  return runInTurn(`Opening ${sample.label}`, async (turn) => {
    turn.supersedeModels();
    await turn.awaitTurn();
    await showSample(platform, sample, turn);
  });
}
