import type { GroomedModel } from '../../core/document/groomed-model';
import { createJobRunner, type ExportJob } from '../../pipeline/export/jobs';
import { serve } from './serve';

let run: ReturnType<typeof createJobRunner>;

const handlers = {
  open: (groomed: GroomedModel) => void (run = createJobRunner(groomed)),
  run: (job: ExportJob) => run(job),
};

export type ExportHandlers = typeof handlers;
onmessage = ({ data: port }: MessageEvent<MessagePort>) => serve(handlers, port);
