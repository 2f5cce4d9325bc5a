// The twin of shaders/strands/hair.glsl.
import { hash } from '../base/hash';
import { Vector } from '../base/vector';
import type { Driven } from './driven';

export const byteOf = (bits: number, byte: number): number => ((bits >>> (byte * 8)) & 255) / 255;

/** Each number from -1 to 1. */
export const scatter = (out: Vector, bits: number): Vector =>
  out.set(byteOf(bits, 0) * 2 - 1, byteOf(bits, 1) * 2 - 1, byteOf(bits, 2) * 2 - 1);

/** From 0 up to but not including 1. */
export const chanceOf = (bits: number): number => (bits >>> 8) / 2 ** 24;

/** Close to a sine of x turns, and the same on any GPU. */
export function wave(x: number): number {
  const phase = 1 - (x - Math.floor(x)) * 2;
  return 4 * phase * (1 - Math.abs(phase));
}

/** One strand as it grows from root to tip. Operators only turn its segments, so its length holds. */
export class Hair {
  /** Its place among the sites, and the field there. */
  index = 0;
  field: Float32Array = new Float32Array(0);
  fieldAt = 0;
  /** Random bits of its own, and of the lock that it last joined. */
  bits = 0;
  lock = 0;
  length = 0.5;
  width = 0.5;
  /** The length of the segment in hand. */
  step = 0.5;
  readonly root = new Vector();
  /** The last point that has grown. */
  readonly tip = new Vector();
  readonly normal = new Vector();
  /** The groom's direction along the skin. It is shorter than 1 where that is uncertain. */
  readonly comb = new Vector();
  /** With `tangent`, the frame at this point. At the root it is square to the normal and the comb. */
  readonly side = new Vector();

  /** The point that is being placed, and the place of its segment from 0 to 1. */
  point = 0;
  t = 0.5;
  /** How far along the strand that point is. */
  reach = 0.5;
  /** The unit direction of that segment before any operator, and as they have turned it so far. */
  readonly tangent = new Vector();
  readonly heading = new Vector();
  /** A distance from the body that the tip is known to have. */
  room = 0.5;
  /** The last point that a tie holds still. */
  held = 0;
  /** How far the body has moved the strand so far. */
  readonly pushed = new Vector();

  read({ channel, low, value }: Driven): number {
    return channel < 0 ? value : low + (value - low) * this.field[this.fieldAt + channel];
  }

  random(seed: number): number {
    return hash(this.bits ^ seed) | 0;
  }

  turn(toward: Vector, amount: number): void {
    const { x, y, z } = this.heading;
    this.head(x + toward.x * amount, y + toward.y * amount, z + toward.z * amount);
  }

  /** Sends the segment along a sum of unit vectors. */
  head(x: number, y: number, z: number): void {
    const squared = x * x + y * y + z * z;
    const scale = 1 / Math.sqrt(squared);
    if (squared > 1e-12) this.heading.set(x * scale, y * scale, z * scale);
    else this.heading.copy(this.side);
  }
}
