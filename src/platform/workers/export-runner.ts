import type { GroomedModel } from '../../core/document/groomed-model';
import { affordableWorkers, type ExportRunner, type ExportWorker } from '../../pipeline/export/runner';
import { modelOf } from '../../pipeline/grooms';
import { connect, type WorkerEnd } from './connect';
import type { CrewRequest } from './export-crew';
import type { ExportHandlers } from './export-worker';

function askForWorker(): WorkerEnd {
  const [work, control] = [new MessageChannel(), new MessageChannel()];
  const crew: CrewRequest = { work: work.port2, control: control.port2 };
  postMessage({ crew }, { transfer: Object.values(crew) });
  control.port1.onmessage = () => work.port1.dispatchEvent(new Event('error'));
  return Object.assign(work.port1, {
    terminate() {
      control.port1.postMessage('done');
      work.port1.close();
    },
  });
}

function open(groomed: GroomedModel): ExportWorker {
  const { call, close } = connect<ExportHandlers>(askForWorker());
  const opened = call('open', groomed);
  return { run: (job) => opened.then(() => call('run', job)), close };
}

/** For a job that runs in a worker itself. Stopping that worker stops them all. */
export const runnerFor = (grooms: readonly GroomedModel[]): ExportRunner => ({
  size: affordableWorkers(modelOf(grooms), navigator.hardwareConcurrency),
  open,
});
