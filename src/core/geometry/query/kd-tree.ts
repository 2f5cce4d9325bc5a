import type { Vec3 } from '../../base/vec3';

/** Points of a surface with their normals. */
export interface PointCloud {
  readonly points: readonly Vec3[];
  readonly normals: readonly Vec3[];
}

export interface KdTree {
  /**
   * The index of the nearest point, however far. Normals that differ add up to twice `normalCost` to a
   * distance, which keeps the two sides of an ear, or two legs, apart.
   */
  findNearest(point: Vec3, normal?: Vec3, normalCost?: number): number;
}

/** So few points are quicker to measure than their box. */
const FEW = 7;

/** The box round each node's range, in place and in normal. A point far from the cloud is near most planes, but few boxes. */
function boundRanges(nodes: Float64Array): { lows: Float64Array; highs: Float64Array } {
  const [lows, highs] = [nodes.slice(), nodes.slice()];
  const bound = (from: number, to: number, parent: number): void => {
    if (from >= to) return;
    const middle = (from + to) >> 1;
    bound(from, middle, middle);
    bound(middle + 1, to, middle);
    for (let k = 0; k < 6; k++) {
      lows[parent * 6 + k] = Math.min(lows[parent * 6 + k], lows[middle * 6 + k]);
      highs[parent * 6 + k] = Math.max(highs[parent * 6 + k], highs[middle * 6 + k]);
    }
  };
  const count = nodes.length / 6;
  bound(0, count, count >> 1);
  return { lows, highs };
}

/** A k-d tree, held as an order of the points: the middle of each range divides it. */
export function buildKdTree({ points, normals }: PointCloud): KdTree {
  const order = Uint32Array.from(points.keys());
  const axes = new Uint8Array(points.length);
  const divide = (from: number, to: number): void => {
    if (to - from < 2) return;
    const range = order.subarray(from, to);
    const spans = [0, 1, 2].map((axis) => {
      let low = Infinity;
      let high = -Infinity;
      for (let i = from; i < to; i++) {
        low = Math.min(low, points[order[i]][axis]);
        high = Math.max(high, points[order[i]][axis]);
      }
      return high - low;
    });
    const middle = (from + to) >> 1;
    const axis = (axes[middle] = spans.indexOf(Math.max(...spans)));
    range.sort((a, b) => points[a][axis] - points[b][axis]);
    divide(from, middle);
    divide(middle + 1, to);
  };
  divide(0, points.length);
  const nodes = new Float64Array(points.length * 6);
  order.forEach((index, node) => nodes.set([...points[index], ...normals[index]], node * 6));
  const { lows, highs } = boundRanges(nodes);

  const query = new Float64Array(6);
  let weight = 0;
  let least = 0;
  let found = 0;
  const isOutOfReach = (node: number): boolean => {
    let squared = 0;
    for (let k = 0; k < 6; k++) {
      const gap = Math.max(lows[node * 6 + k] - query[k], query[k] - highs[node * 6 + k], 0);
      squared += gap * gap * (k < 3 ? 1 : weight);
    }
    return squared >= least;
  };
  const search = (from: number, to: number): void => {
    if (from >= to) return;
    const middle = (from + to) >> 1;
    let squared = 0;
    for (let k = 0; k < 6; k++) {
      const gap = query[k] - nodes[middle * 6 + k];
      squared += gap * gap * (k < 3 ? 1 : weight);
    }
    if (squared < least) {
      least = squared;
      found = middle;
    }
    const side = query[axes[middle]] - nodes[middle * 6 + axes[middle]];
    search(side < 0 ? from : middle + 1, side < 0 ? middle : to);
    if (!(side * side < least)) return;
    const otherFrom = side < 0 ? middle + 1 : from;
    const otherTo = side < 0 ? to : middle;
    if (otherTo - otherFrom <= FEW || !isOutOfReach((otherFrom + otherTo) >> 1)) search(otherFrom, otherTo);
  };
  return {
    findNearest(point, normal = [0, 0, 0], normalCost = 0) {
      query.set(point);
      query.set(normal, 3);
      weight = normalCost * normalCost;
      least = Infinity;
      search(0, points.length);
      return order[found];
    },
  };
}

export function cloudOf(samples: readonly { position: Vec3; normal: Vec3 }[]): PointCloud {
  return { points: samples.map(({ position }) => position), normals: samples.map(({ normal }) => normal) };
}
