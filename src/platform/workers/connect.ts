import { transfer, wrap } from 'comlink';
import type { Progress } from '../../core/base/progress';
import { unlessAborted } from '../../pipeline/unless-aborted';
import { AssetSender } from './assets';
import { sendAhead } from './pieces';
import type { Answerer, Handlers, ProgressMessage } from './serve';

/** A worker, or a port that leads to one. */
export type WorkerEnd = Worker | (MessagePort & Pick<Worker, 'terminate'>);

export interface Connection<Served extends Handlers> {
  /** Aborts when the worker fails or is closed. */
  readonly gone: AbortSignal;
  call<Name extends keyof Served & string>(
    name: Name,
    args: Parameters<Served[Name]>[0],
    progress?: Progress,
  ): Promise<Awaited<ReturnType<Served[Name]>>>;
  /** Stops the worker, and fails the calls that it has not answered. */
  close(): void;
}

/** Calls the handlers that a worker has given to `serve`. Arguments and results are plain data. */
export function connect<Served extends Handlers>(worker: WorkerEnd): Connection<Served> {
  const remote = wrap<Answerer>(worker);
  const assets = new AssetSender();
  const gone = new AbortController();
  const fail = (): void => gone.abort(new Error('a worker failed to load or ran out of memory'));
  worker.addEventListener('error', fail);
  worker.addEventListener('messageerror', fail);
  return {
    gone: gone.signal,
    async call(name, args, progress) {
      worker.onmessage = ({ data }: MessageEvent<Partial<ProgressMessage>>) => {
        if (data.progress) progress?.(...data.progress);
      };
      const { request, unpackReply } = assets.pack(args);
      const answered = sendAhead(request, (piece) => remote.addPiece(transfer(piece, [piece.bytes]))).then(
        (rest) => remote.answer(name, rest),
      );
      return unpackReply(await unlessAborted(answered, gone.signal)) as never;
    },
    close() {
      gone.abort();
      worker.terminate();
    },
  };
}
