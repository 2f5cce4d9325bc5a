import { expose, transfer, type Endpoint } from 'comlink';
import type { Progress } from '../../core/base/progress';
import { AssetStore, type Message, type Request } from './assets';
import { PieceJoiner, type Piece } from './pieces';
import { largeBuffers } from './plain-data';

export type Handlers = Readonly<Record<string, (args: never, progress: Progress) => unknown>>;

export interface Answerer {
  addPiece(piece: Piece): void;
  answer(name: string, request: Request): Promise<Message>;
}

export interface ProgressMessage {
  readonly progress: Parameters<Progress>;
}

const REPORT_INTERVAL = 80;

function reportTo(page: Endpoint): Progress {
  let reportedAt = -Infinity;
  let reportedStage = '';
  return (fraction, stage) => {
    if (stage === reportedStage && performance.now() - reportedAt < REPORT_INTERVAL) return;
    reportedAt = performance.now();
    reportedStage = stage;
    page.postMessage({ progress: [fraction, stage] } satisfies ProgressMessage);
  };
}

/** Makes this worker answer the calls of `connect`. */
export function serve(handlers: Handlers, page = globalThis as Endpoint): void {
  const assets = new AssetStore();
  const pieces = new PieceJoiner();
  const answer: Answerer['answer'] = async (name, request) => {
    const { args, packReply } = assets.unpack(pieces.restore(request));
    const reply = packReply(await handlers[name](args as never, reportTo(page)));
    return transfer(reply, largeBuffers(reply));
  };
  expose({ answer, addPiece: (piece) => pieces.add(piece) } satisfies Answerer, page);
}
