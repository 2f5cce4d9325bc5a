import type { GroomedModel } from '../../core/document/groomed-model';
import { affordableWorkers, type ExportRunner, type ExportWorker } from '../../pipeline/export/runner';
import { modelOf } from '../../pipeline/grooms';
import { connect } from './connect';
import type { ExportHandlers } from './export-worker';

function open(groomed: GroomedModel): ExportWorker {
  const { call, close } = connect<ExportHandlers>(
    new Worker(new URL('./export-worker.ts', import.meta.url), { type: 'module' }),
  );
  const opened = call('open', groomed);
  return { run: (job) => opened.then(() => call('run', job)), close };
}

/** For a job that runs in a worker itself. These are its children, so stopping it stops them all. */
export const runnerFor = (grooms: readonly GroomedModel[]): ExportRunner => ({
  size: affordableWorkers(modelOf(grooms), navigator.hardwareConcurrency),
  open,
});
