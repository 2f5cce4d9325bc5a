import { wrap, type Remote } from 'comlink';
import { isInputError } from '../../core/input-error';
import type { RunJob } from '../../state/ports/platform';
import type { JobWorker, ProgressMessage } from './job-worker';
import { whileRunning } from './while-running';

interface Hand {
  readonly worker: Worker;
  readonly run: Remote<JobWorker>;
  retirement?: ReturnType<typeof setTimeout>;
}

/** An idle worker still holds the memory of its last job, so it does not wait long for the next. */
const IDLE_LIFETIME = 15_000;

const idle: Hand[] = [];

function hire(): Hand {
  const waiting = idle.pop();
  clearTimeout(waiting?.retirement);
  if (waiting) return waiting;
  const worker = new Worker(new URL('./job-worker.ts', import.meta.url), { type: 'module' });
  return { worker, run: wrap<JobWorker>(worker) };
}

function rest(hand: Hand): void {
  idle.push(hand);
  hand.retirement = setTimeout(() => {
    idle.splice(idle.indexOf(hand), 1);
    hand.worker.terminate();
  }, IDLE_LIFETIME);
}

/** Every job has a worker to itself, so cancelling one disturbs no other. */
export const runJob: RunJob = async (name, args, { signal, progress } = {}) => {
  signal?.throwIfAborted();
  const hand = hire();
  hand.worker.onmessage = ({ data }: MessageEvent<Partial<ProgressMessage>>) => {
    if (data.progress) progress?.(...data.progress);
  };
  try {
    const result = await whileRunning(hand.worker, hand.run(name, args), signal);
    rest(hand);
    return result as never;
  } catch (error) {
    hand.worker.terminate();
    if (signal?.aborted || isInputError(error)) throw error;
    const reason = error instanceof Error ? error.message : String(error);
    throw new Error(
      `Pelage could not finish (${reason}). Your work is unchanged. If it happens again, reload the page.`,
      { cause: error },
    );
  }
};
