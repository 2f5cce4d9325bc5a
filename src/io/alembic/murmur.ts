import { joinBytes } from '../bytes';
import { C1, C2, mixBlocks, type MurmurState } from './murmur-blocks';

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
const rotate = (value: bigint, by: bigint): bigint => wrap((value << by) | (wrap(value) >> (64n - by)));

function avalanche(value: bigint): bigint {
  let mixed = value;
  for (const factor of [0xff51afd7ed558ccdn, 0xc4ceb9fe1a85ec53n])
    mixed = wrap((mixed ^ (mixed >> 33n)) * factor);
  return mixed ^ (mixed >> 33n);
}

/** MurmurHash3 x64 128 with seed 0, a piece at a time. Alembic's readers use it as a sample's cache key. */
export class Murmur {
  private state: MurmurState = [0n, 0n];
  /** Less than a block. */
  private rest: Uint8Array = new Uint8Array(0);
  private length = 0;

  add(piece: Uint8Array): this {
    const lacking = 16 - this.rest.length;
    const first = joinBytes([this.rest, piece.subarray(0, lacking)]);
    this.length += piece.length;
    this.rest = first;
    if (first.length < 16) return this;
    const end = piece.length - (this.length % 16);
    this.state = mixBlocks(mixBlocks(this.state, first), piece.subarray(lacking, end));
    this.rest = joinBytes([piece.subarray(end)]);
    return this;
  }

  digest(): Uint8Array {
    const tail = new BigUint64Array(2);
    new Uint8Array(tail.buffer).set(this.rest);
    const folded = [rotate(tail[0] * C1, 31n) * C2, rotate(tail[1] * C2, 33n) * C1];
    const [h1, h2] = this.state.map((half, i) => half ^ folded[i] ^ BigInt(this.length));
    const [a, b] = [avalanche(wrap(h1 + h2)), avalanche(wrap(h1 + h2 + h2))];
    return new Uint8Array(BigUint64Array.of(a + b, a + b + b).buffer);
  }
}
