import { fork, type ChildProcess } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Outcome } from '../../pipeline/batch/results';
import type { Task } from '../../pipeline/batch/tasks';
import type { Batch } from './batch';

export interface WorkerOrder {
  /** Only with the first order. */
  readonly batch?: Batch;
  readonly number: number;
}

export type WorkerReply = { readonly fraction: number } | { readonly outcome: Outcome };

export interface Lane {
  run(task: Task, progress: (fraction: number) => void): Promise<Outcome>;
  close(): void;
}

/** Runs tasks in a process of its own, so that one that runs out of memory takes no other with it. */
export function openLane(batch: Batch): Lane {
  let worker: ChildProcess | undefined;
  return {
    run: ({ number }, progress) =>
      new Promise((resolve) => {
        const isNew = !worker?.connected;
        const path = fileURLToPath(new URL(/* @vite-ignore */ './batch-worker.js', import.meta.url));
        const stderr = process.env.PELAGE_DEBUG ? 'inherit' : 'ignore';
        const child = worker?.connected
          ? worker
          : (worker = fork(path, { stdio: ['ignore', 'ignore', stderr, 'ipc'] }));
        const end = (outcome: Outcome): void => {
          child.off('message', onReply).off('exit', onExit).off('error', onError);
          resolve(outcome);
        };
        const onReply = (reply: WorkerReply): void =>
          'outcome' in reply ? end(reply.outcome) : progress(reply.fraction);
        const onExit = (code: number | null, signal: string | null): void =>
          end({
            status: 'failed',
            message: `its process ended (${signal ?? `code ${code}`}). If memory ran out, lower "count" or --jobs.`,
          });
        const onError = ({ message }: Error): void =>
          end({ status: 'failed', message: `its process could not be reached (${message}).` });
        child.on('message', onReply).on('exit', onExit).on('error', onError);
        child.send({ number, batch: isNew ? batch : undefined } satisfies WorkerOrder);
      }),
    close: () => void (worker?.connected && worker.disconnect()),
  };
}
