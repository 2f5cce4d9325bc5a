// The page starts the workers that share an export, and the job talks to them through ports. A worker that another worker
// started is not safe in Firefox: it can be collected while it owes an answer, or hang its parent if a debugger is attached.

/** What a job's worker sends to the page to be given one more. */
export interface CrewRequest {
  /** The new worker answers calls on this. */
  readonly work: MessagePort;
  /** A message to the page ends the worker. A message from the page says that it has failed. */
  readonly control: MessagePort;
}

function hire({ work, control }: CrewRequest, jobGone: AbortSignal): void {
  const worker = new Worker(new URL('./export-worker.ts', import.meta.url), { type: 'module' });
  const dismiss = (): void => {
    worker.terminate();
    control.close();
    jobGone.removeEventListener('abort', dismiss);
  };
  worker.postMessage(work, [work]);
  worker.onerror = () => control.postMessage('failed');
  control.onmessage = dismiss;
  jobGone.addEventListener('abort', dismiss);
}

/** Gives a job's worker the others that it asks for. They end when it does. */
export function supplyCrew(worker: Worker, gone: AbortSignal): void {
  worker.addEventListener('message', ({ data }: MessageEvent<{ readonly crew?: CrewRequest }>) => {
    if (data.crew) hire(data.crew, gone);
  });
}
