import { allocateFresh } from '../../base/scratch';
import type { Vec3 } from '../../base/vec3';
import { squaredBetween } from '../../base/vector';

/** Where strands stand on a mesh. It holds in any pose, so hair can follow a skin that moves. */
export interface Roots {
  readonly count: number;
  /** A strand's number in its distribution. Thinning and edits never change it. */
  readonly ids: Uint32Array;
  readonly triangles: Uint32Array;
  /** Two numbers a root: the weights of its triangle's second and third corners. */
  readonly weights: Float32Array;
}

/** Each branch of a graph has this many ids to itself, so that no change to one branch renumbers another. */
export const IDS_A_BRANCH = 10_000_000;

export const branchOf = (id: number): number => Math.floor(id / IDS_A_BRANCH);

/** A run of strands of one coat. Large grooms are made and written as several runs, in order. */
export interface Strands {
  /** Index into the list of coats. */
  readonly coat: number;
  readonly roots: Roots;
  /** How many points each strand has, root first. */
  readonly points: number;
  /** What `positions` are measured from, in mesh space, because 32-bit numbers cannot hold a far origin. */
  readonly origin: Vec3;
  /** Three numbers a point, in mesh units and axes. */
  readonly positions: Float32Array;
  /** A diameter for each point, in mesh units. */
  readonly widths: Float32Array;
  /** Three linear numbers a point. */
  readonly colors: Float32Array;
  /** Three numbers a strand: the skin's unit normal at the root. */
  readonly normals: Float32Array;
  /** Two numbers a strand. */
  readonly uvs: Float32Array;
  /** The groom's stiffness at each root. */
  readonly stiffness: Float32Array;
  /** Present for hair that hangs by its weight: for each strand, the last point that a tie holds still. */
  readonly held?: Float32Array;
  /** For each branch, the number at which its lots start. At 0 if left out. */
  readonly firstLots?: readonly number[];
}

/** The number by which a strand is drawn to be a leader or a sim strand. */
export const lotOf = ({ roots: { ids }, firstLots }: Strands, strand: number): number =>
  (ids[strand] % IDS_A_BRANCH) + (firstLots?.[branchOf(ids[strand])] ?? 0);

/** The length of the curve whose `points` points begin at `positions[at]`. */
export function curveLength(positions: Float32Array, at: number, points: number): number {
  let length = 0;
  for (const end = at + points * 3 - 3; at < end; at += 3)
    length += Math.sqrt(squaredBetween(positions, at + 3, positions, at));
  return length;
}

export const strandLength = ({ positions, points }: Strands, strand: number): number =>
  curveLength(positions, strand * points * 3, points);

/** Gives the new contents of the array that `of` picks out of a run. */
export type Rebuild = <T extends Float32Array | Uint32Array>(of: (run: Strands) => T) => T;

/** A run like this one, with every array made anew: how runs are joined, thinned or reordered. */
export function rebuildRun(run: Strands, rebuild: Rebuild): Strands {
  const ids = rebuild(({ roots }) => roots.ids);
  return {
    ...run,
    roots: {
      count: ids.length,
      ids,
      triangles: rebuild(({ roots }) => roots.triangles),
      weights: rebuild(({ roots }) => roots.weights),
    },
    positions: rebuild(({ positions }) => positions),
    widths: rebuild(({ widths }) => widths),
    colors: rebuild(({ colors }) => colors),
    normals: rebuild(({ normals }) => normals),
    uvs: rebuild(({ uvs }) => uvs),
    stiffness: rebuild(({ stiffness }) => stiffness),
    ...(run.held && { held: rebuild(({ held, roots }) => held ?? new Float32Array(roots.count)) }),
  };
}

/** Room for roots, numbered from `first`. */
export function createRoots(count: number, first = 0, allocate = allocateFresh): Roots {
  const ids = allocate(Uint32Array, count);
  for (let i = 0; i < count; i++) ids[i] = first + i;
  return { count, ids, triangles: allocate(Uint32Array, count), weights: allocate(Float32Array, count * 2) };
}

export const sliceRoots = ({ ids, triangles, weights }: Roots, first: number, end: number): Roots => ({
  count: end - first,
  ids: ids.slice(first, end),
  triangles: triangles.slice(first, end),
  weights: weights.slice(first * 2, end * 2),
});

/** The roots at some places in a list. */
export function pickRoots(
  { ids, triangles, weights }: Roots,
  picked: ArrayLike<number>,
  allocate = allocateFresh,
): Roots {
  const roots = createRoots(picked.length, 0, allocate);
  for (let to = 0; to < picked.length; to++) {
    const from = picked[to];
    roots.ids[to] = ids[from];
    roots.triangles[to] = triangles[from];
    roots.weights[to * 2] = weights[from * 2];
    roots.weights[to * 2 + 1] = weights[from * 2 + 1];
  }
  return roots;
}

export function joinRoots(runs: readonly Roots[]): Roots {
  const roots = createRoots(runs.reduce((sum, run) => sum + run.count, 0));
  let at = 0;
  for (const run of runs) {
    roots.ids.set(run.ids, at);
    roots.triangles.set(run.triangles, at);
    roots.weights.set(run.weights, at * 2);
    at += run.count;
  }
  return roots;
}
