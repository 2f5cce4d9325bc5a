import { hashCell } from '../../base/hash';

/** A bucket is one cache line: a count, then five points. */
const BUCKET = 16;
const POINTS_A_BUCKET = 2.2;

/**
 * Points that darts must keep clear of. Unlike `PointGrid` it holds the points themselves and no numbers, so a dart
 * that misses, as twelve in thirteen do, costs one or two reads of memory instead of thirty.
 */
export class DartBoard {
  /** The squared distance that `measure` last found. */
  least = 0.5;
  private readonly buckets: Float32Array;
  private readonly scale: number;

  /** No search goes farther than `reach`. */
  constructor(
    private readonly reach: number,
    capacity: number,
    before?: DartBoard,
  ) {
    this.buckets = new Float32Array(Math.ceil(capacity / POINTS_A_BUCKET + 1) * BUCKET);
    this.scale = 0.5 / reach;
    const held = before?.buckets ?? new Float32Array(0);
    for (let start = 0; start < held.length; start += BUCKET)
      for (let point = 0; point < held[start]; point++) this.add(held, start + 1 + point * 3);
  }

  add(places: Float32Array, at: number): void {
    const { buckets, scale } = this;
    let start = this.bucketOf(
      Math.floor(places[at] * scale),
      Math.floor(places[at + 1] * scale),
      Math.floor(places[at + 2] * scale),
    );
    while (buckets[start] === 5) start = (start + BUCKET) % buckets.length;
    const to = start + 1 + buckets[start]++ * 3;
    for (let axis = 0; axis < 3; axis++) buckets[to + axis] = places[at + axis];
  }

  /** Finds the squared distance to the nearest point, but stops at any that is nearer than `enough`. */
  measure(place: Float32Array, enough: number): void {
    const { buckets, scale, reach } = this;
    const x = place[0];
    const y = place[1];
    const z = place[2];
    const cellX = Math.floor(x * scale);
    const cellY = Math.floor(y * scale);
    const cellZ = Math.floor(z * scale);
    // Cells are twice the reach across, so only the nearer neighbour on each axis matters.
    const stepX = x * scale - cellX < 0.5 ? -1 : 1;
    const stepY = y * scale - cellY < 0.5 ? -1 : 1;
    const stepZ = z * scale - cellZ < 0.5 ? -1 : 1;
    let least = reach * reach;
    for (let cell = 0; cell < 8 && least >= enough; cell++) {
      let start = this.bucketOf(
        cellX + stepX * (cell & 1),
        cellY + stepY * ((cell >> 1) & 1),
        cellZ + stepZ * (cell >> 2),
      );
      for (; ; start = (start + BUCKET) % buckets.length) {
        const end = start + 1 + (buckets[start] | 0) * 3;
        for (let at = start + 1; at < end; at += 3) {
          const dx = buckets[at] - x;
          const dy = buckets[at + 1] - y;
          const dz = buckets[at + 2] - z;
          const squared = dx * dx + dy * dy + dz * dz;
          if (squared < least) least = squared;
        }
        if (end < start + BUCKET || least < enough) break;
      }
    }
    this.least = least;
  }

  private bucketOf(x: number, y: number, z: number): number {
    return (((hashCell(x, y, z, 0) >>> 2) / 2 ** 30) * (this.buckets.length / BUCKET)) << 4;
  }
}
