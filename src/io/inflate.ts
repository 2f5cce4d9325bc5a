import { Inflate, Unzlib } from 'fflate';

/** Deflate expands about a thousand times at most, so a step this long never gives more than 32 MiB. */
const STEP = 1 << 15;
const MOST_EXPANSION = 1040;

/** Unpacks a piece at a time, so that the caller can stop a stream that holds more than it claims. */
export function* inflatePieces(packed: Uint8Array, wrapping: 'raw' | 'zlib'): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const stream = new (wrapping === 'raw' ? Inflate : Unzlib)((piece) => pieces.push(piece));
  for (let at = 0; at < packed.length; at += STEP) {
    stream.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
    yield* pieces.splice(0);
  }
}

/** The first `length` bytes of a zlib stream, or undefined if it is damaged or holds fewer. */
export function inflateExactly(packed: Uint8Array, length: number): Uint8Array<ArrayBuffer> | undefined {
  if (length > packed.length * MOST_EXPANSION) return undefined;
  const bytes = new Uint8Array(length);
  let at = 0;
  try {
    for (const piece of inflatePieces(packed, 'zlib')) {
      bytes.set(piece.subarray(0, length - at), at);
      at += piece.length;
      if (at > length) break;
    }
  } catch {
    return undefined;
  }
  return at >= length ? bytes : undefined;
}
