import { hashCell } from '../../base/hash';
import { squaredBetween, type Floats } from '../../base/vector';

/**
 * A spatial hash, for searches out to one fixed distance, between which points may be added. For searches
 * with no limit, use the k-d tree. A search starts from point number `index` of `from`, and allocates nothing.
 */
export class PointGrid {
  /** The points that `findWithin` last listed. */
  readonly found: Uint32Array;
  /** The cost of the point that `findNearest` last gave, or the square of the reach if there was none. */
  least = 0.5;
  private readonly heads: Int32Array;
  private readonly next: Int32Array;
  private readonly firsts = new Int32Array(8);
  private readonly scale: number;

  /** `points` holds three numbers a point. It is not copied, and none of it is in the grid until it is added. */
  constructor(
    readonly points: Floats,
    readonly reach: number,
    /** `findWithin` ends here, which bounds the cost of a heap of points in one spot. */
    mostWithin = 128,
  ) {
    this.found = new Uint32Array(mostWithin);
    this.next = new Int32Array(points.length / 3);
    this.heads = new Int32Array(2 ** Math.ceil(Math.log2(this.next.length * 2 + 2))).fill(-1);
    this.scale = 0.5 / reach;
  }

  /** A grid with the first `count` points added. */
  static of(points: Floats, reach: number, count = points.length / 3, mostWithin?: number): PointGrid {
    const grid = new PointGrid(points, reach, mostWithin);
    for (let point = 0; point < count; point++) grid.add(point);
    return grid;
  }

  clear(): void {
    this.heads.fill(-1);
  }

  add(point: number): void {
    const { points, scale, heads } = this;
    const x = Math.floor(points[point * 3] * scale);
    const y = Math.floor(points[point * 3 + 1] * scale);
    const z = Math.floor(points[point * 3 + 2] * scale);
    const bucket = hashCell(x, y, z, 0) & (heads.length - 1);
    this.next[point] = heads[bucket];
    heads[bucket] = point;
  }

  /** The nearest point within reach, or -1. `penalty` adds to a point's squared distance. */
  findNearest(from: Floats, index: number, penalty?: (point: number) => number): number {
    const { points, next, heads, reach, scale } = this;
    const px = from[index * 3] * scale;
    const py = from[index * 3 + 1] * scale;
    const pz = from[index * 3 + 2] * scale;
    // The corner that the nearest eight cells share, and the squared distance to each wall through it.
    const x = Math.floor(px - 0.5) + 1;
    const y = Math.floor(py - 0.5) + 1;
    const z = Math.floor(pz - 0.5) + 1;
    const wallX = ((px - x) * (px - x)) / (scale * scale);
    const wallY = ((py - y) * (py - y)) / (scale * scale);
    const wallZ = ((pz - z) * (pz - z)) / (scale * scale);
    const own = (px < x ? 0 : 1) | (py < y ? 0 : 2) | (pz < z ? 0 : 4);
    let least = reach * reach;
    let nearest = -1;
    let nearestCell = -1;
    // The point's own cell comes first, since what it holds rules out most of the others.
    for (let crossed = 0; crossed < 8; crossed++) {
      const gap = (crossed & 1 ? wallX : 0) + (crossed & 2 ? wallY : 0) + (crossed & 4 ? wallZ : 0);
      if (gap > least * 1.000001) continue;
      const cell = own ^ crossed;
      const bucket = hashCell(x - 1 + (cell & 1), y - 1 + ((cell >> 1) & 1), z - 1 + (cell >> 2), 0);
      for (let point = heads[bucket & (heads.length - 1)]; point >= 0; point = next[point]) {
        let cost = squaredBetween(points, point * 3, from, index * 3);
        if (cost <= least && penalty) cost += penalty(point);
        // Of equals the lowest cell's wins, as stored grooms expect.
        if (!(cost < least || (cost === least && cell < nearestCell))) continue;
        least = cost;
        nearest = point;
        nearestCell = cell;
      }
    }
    this.least = least;
    return nearest;
  }

  /** Lists the points within reach in `found`, once each, and returns how many. */
  findWithin(from: Floats, index: number): number {
    const { points, next, firsts, found, reach } = this;
    this.openCells(from, index);
    let count = 0;
    for (let cell = 0; cell < 8; cell++) {
      let point = firsts[cell];
      // Two cells can share a bucket.
      for (let earlier = 0; earlier < cell && point >= 0; earlier++)
        if (firsts[earlier] === point) point = -1;
      for (; point >= 0 && count < found.length; point = next[point])
        if (squaredBetween(points, point * 3, from, index * 3) < reach * reach) found[count++] = point;
    }
    return count;
  }

  /** Visits every point within reach, and some that are farther. A point may come more than once. */
  visitAround(from: Floats, index: number, visit: (point: number) => void): void {
    const { next, firsts } = this;
    this.openCells(from, index);
    for (let cell = 0; cell < 8; cell++)
      for (let point = firsts[cell]; point >= 0; point = next[point]) visit(point);
  }

  /** Cells are twice the reach across, so the nearest eight hold all that is within it. */
  private openCells(from: Floats, index: number): void {
    const { scale, heads, firsts } = this;
    const x = Math.floor(from[index * 3] * scale - 0.5);
    const y = Math.floor(from[index * 3 + 1] * scale - 0.5);
    const z = Math.floor(from[index * 3 + 2] * scale - 0.5);
    for (let cell = 0; cell < 8; cell++)
      firsts[cell] =
        heads[hashCell(x + (cell & 1), y + ((cell >> 1) & 1), z + (cell >> 2), 0) & (heads.length - 1)];
  }
}
