// A process that runs the tasks of a job, one after another.
import type { Batch } from './batch/batch';
import type { WorkerOrder, WorkerReply } from './batch/lanes';
import { runTask } from './batch/run-task';

let batch: Batch;
const reply = (message: WorkerReply): void =>
  void (process.connected && process.send?.(message, () => undefined));

process.on('message', async (order: WorkerOrder) => {
  batch = order.batch ?? batch;
  reply({ outcome: await runTask(batch, batch.tasks[order.number - 1], (fraction) => reply({ fraction })) });
});
// Exiting, rather than dying of the signal, clears the task's draft.
for (const event of ['disconnect', 'SIGINT', 'SIGTERM']) process.on(event, () => process.exit());
