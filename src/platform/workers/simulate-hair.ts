import { wrap } from 'comlink';
import type { LiveHair } from '../../pipeline/simulate/live-hair';
import type { SimulateHair } from '../../state/ports/hair';
import { whileRunning } from './while-running';

export const simulateHair: SimulateHair = (mesh, signal) => {
  const worker = new Worker(new URL('./hair-worker.ts', import.meta.url), { type: 'module' });
  signal.addEventListener('abort', () => worker.terminate());
  const hair = new (wrap<typeof LiveHair>(worker))(mesh);
  const ask = <Result>(call: (ready: Awaited<typeof hair>) => Promise<Result>): Promise<Result> =>
    whileRunning(worker, hair.then(call), signal);
  return {
    groom: (...args) => ask((ready) => ready.groom(...args)),
    tune: (...args) => ask((ready) => ready.tune(...args)),
    bindRoots: (...args) => ask((ready) => ready.bindRoots(...args)),
    advance: (...args) => ask((ready) => ready.advance(...args)),
  };
};
