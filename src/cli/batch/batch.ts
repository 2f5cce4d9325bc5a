import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { readBytes } from '../../io/input-file';
import { JOB_LIMITS, readJob } from '../../io/job-file';
import { listTasks, type Task } from '../../pipeline/batch/tasks';
import { diskFile } from '../disk-files';

/** A job that has been read. It is plain data, so it can cross to another process. */
export interface Batch {
  /** The job file. */
  readonly path: string;
  readonly out: string;
  readonly tasks: readonly Task[];
  /** Runs tasks that are up to date too. */
  readonly force?: boolean;
}

/** A path of the job file is relative to that file. Jobs are shared between systems, so either slash will do. */
export function pathIn({ path: job }: Pick<Batch, 'path'>, given: string): string {
  const path = given.replaceAll('\\', '/');
  return isAbsolute(path) ? path : join(dirname(job), path);
}

/** With forward slashes. */
export const pathFrom = (folder: string, path: string): string => relative(folder, path).split(sep).join('/');

export async function openBatch(path: string): Promise<Batch> {
  const job = readJob(await readBytes(await diskFile(path), JOB_LIMITS.bytes), path);
  return { path, out: pathIn({ path }, job.out), tasks: listTasks(job) };
}
