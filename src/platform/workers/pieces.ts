// Copying a large model into a message would hold up the page, so its arrays go ahead of the message, a piece at a time.
import { largeBuffers, replaceIn } from './plain-data';

const PIECE_BYTES = 4 * 2 ** 20;

export interface Piece {
  /** Which of the next message's buffers it belongs to, how long that is, and where in it this goes. */
  readonly buffer: number;
  readonly size: number;
  readonly at: number;
  readonly bytes: ArrayBuffer;
}

interface StandIn {
  readonly sentAhead: number;
  readonly type: 'Uint8Array';
  readonly byteOffset: number;
  readonly length: number;
}

/** Gives the data with a stand-in for each array that went ahead. */
export async function sendAhead<Data>(data: Data, send: (piece: Piece) => Promise<void>): Promise<Data> {
  const buffers = largeBuffers(data).filter(({ byteLength }) => byteLength > PIECE_BYTES);
  if (buffers.length === 0) return data;
  for (const [buffer, whole] of buffers.entries())
    for (let at = 0; at < whole.byteLength; at += PIECE_BYTES)
      await send({ buffer, size: whole.byteLength, at, bytes: whole.slice(at, at + PIECE_BYTES) });
  return replaceIn(data, (value) => {
    if (!ArrayBuffer.isView(value)) return undefined;
    const { buffer, byteOffset, length, [Symbol.toStringTag]: type } = value as Uint8Array<ArrayBuffer>;
    const sentAhead = buffers.indexOf(buffer);
    return sentAhead < 0 ? undefined : ({ sentAhead, type, byteOffset, length } satisfies StandIn);
  }) as Data;
}

/** The worker's side. */
export class PieceJoiner {
  private buffers: ArrayBuffer[] = [];

  add({ buffer, size, at, bytes }: Piece): void {
    new Uint8Array((this.buffers[buffer] ??= new ArrayBuffer(size))).set(new Uint8Array(bytes), at);
  }

  restore<Data>(data: Data): Data {
    const { buffers } = this;
    if (buffers.length === 0) return data;
    this.buffers = [];
    return replaceIn(data, (value) => {
      if (!('sentAhead' in value)) return undefined;
      const { sentAhead, type, byteOffset, length } = value as StandIn;
      return new globalThis[type](buffers[sentAhead], byteOffset, length);
    }) as Data;
  }
}
