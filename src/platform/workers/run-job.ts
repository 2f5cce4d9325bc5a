import { isInputError } from '../../core/base/input-error';
import { unlessAborted } from '../../pipeline/unless-aborted';
import { WorkerPool } from '../../pipeline/worker-pool';
import type { Jobs, RunJob } from '../../state/ports/platform';
import { connect, type Connection } from './connect';
import { supplyCrew } from './export-crew';
import type { Handlers } from './serve';

/** An idle worker still holds its assets and the memory of its last job, so it does not wait long for the next. */
const IDLE_LIFETIME = 15_000;
/** Enough that a short job seldom waits behind long ones, and too few for a job for each groom to use up memory. */
const MOST_WORKERS = 8;

function open(): Connection<Handlers> {
  const worker = new Worker(new URL('./job-worker.ts', import.meta.url), { type: 'module' });
  const connection = connect(worker);
  supplyCrew(worker, connection.gone);
  return connection;
}

const common = new WorkerPool({ open, size: MOST_WORKERS, idleLifetime: IDLE_LIFETIME });
/** These answer a drag from what they worked out before, so they have one worker of their own, which waits longer. */
const drafting = new WorkerPool({ open, size: 1, idleLifetime: 20 * IDLE_LIFETIME });
const DRAFTS: readonly (keyof Jobs)[] = ['draftSmash', 'previewTubes'];

/** Every job has a worker to itself, so cancelling one disturbs no other. */
export const runJob: RunJob = async (name, args, { signal, progress } = {}) => {
  try {
    const work = (worker: Connection<Handlers>): Promise<unknown> =>
      unlessAborted(worker.call(name, args as never, progress), signal);
    return (await (DRAFTS.includes(name) ? drafting : common).use(work, { signal })) as never;
  } catch (error) {
    if (signal?.aborted || isInputError(error)) throw error;
    const reason = error instanceof Error ? error.message : String(error);
    throw new Error(
      `Pelage could not finish (${reason}). Your work is unchanged. If it happens again, reload the page.`,
      { cause: error },
    );
  }
};
