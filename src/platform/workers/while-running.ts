/** Settles as the call does, or sooner if the signal aborts or the worker dies: comlink would wait for ever. */
export function whileRunning<Result>(
  worker: Worker,
  call: Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const listening = new AbortController();
  const stopped = new Promise<never>((_, reject) => {
    const options = { signal: listening.signal };
    const fail = (): void => reject(new Error('a worker failed to load or ran out of memory'));
    worker.addEventListener('error', fail, options);
    worker.addEventListener('messageerror', fail, options);
    signal?.addEventListener('abort', () => reject(signal.reason), options);
  });
  return Promise.race([call, stopped]).finally(() => listening.abort());
}
