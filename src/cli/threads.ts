import { Option } from 'commander';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter';
import type { GroomedModel } from '../core/document/groomed-model';
import type { ExportJobResult } from '../pipeline/export/jobs';
import {
  affordableWorkers,
  INLINE_RUNNER,
  type ExportRunner,
  type ExportWorker,
} from '../pipeline/export/runner';
import { unlessAborted } from '../pipeline/unless-aborted';
import { wholeNumber } from './arguments';

/** In MB. A bake makes little garbage, and a larger nursery would triple each thread's memory. Strands make much. */
const NURSERY = { maps: 8, strands: 48 };

function openThread(groomed: GroomedModel, nursery: number): ExportWorker {
  const worker = new Worker(new URL(/* @vite-ignore */ './export-thread.js', import.meta.url), {
    workerData: groomed,
    resourceLimits: { maxYoungGenerationSizeMb: nursery },
  });
  const run = wrap<ExportWorker['run']>(nodeEndpoint(worker));
  const gone = new AbortController();
  worker.on('error', (error) => gone.abort(error));
  return {
    run: (job) => unlessAborted<ExportJobResult>(run(job), gone.signal),
    close: () => void worker.terminate(),
  };
}

export const threadsOption = (): Option =>
  new Option('--threads <count>', 'how many to use (default: one a core)').argParser(wholeNumber([1, 256]));

export function threadRunner(
  work: keyof typeof NURSERY,
  model: GroomedModel,
  size = affordableWorkers(model, availableParallelism()),
): ExportRunner {
  return size > 1 ? { size, open: (groomed) => openThread(groomed, NURSERY[work]) } : INLINE_RUNNER;
}
