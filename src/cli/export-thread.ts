import { parentPort, workerData } from 'node:worker_threads';
import { expose, transfer } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter';
import type { GroomedModel } from '../core/document/groomed-model';
import { createJobRunner, type ExportJob, type ExportJobResult } from '../pipeline/export/jobs';

const run = createJobRunner(workerData as GroomedModel);

async function answer(job: ExportJob): Promise<ExportJobResult> {
  const result = await run(job);
  return 'positions' in result
    ? transfer(
        result,
        [result.positions, result.widths, result.colors].map(({ buffer }) => buffer),
      )
    : result;
}

if (parentPort) expose(answer, nodeEndpoint(parentPort));
