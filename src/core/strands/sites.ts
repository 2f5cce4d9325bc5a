import { allocateFresh, type Allocate } from '../base/scratch';
import { interpolate, settleNormal } from '../field/gather';
import type { SurfaceSites } from '../geometry/uv/layout';
import type { SurfacePoints } from '../field/points';
import { placeRoot } from '../geometry/scatter/scatter';
import { growthOf } from './body';
import type { Scalp } from './scalp';
import { pickRoots, type Roots } from '../geometry/curves/strands';

/** Roots and the surface under them, in an order in which neighbours are close, so that the field culls well. */
export interface Sites extends SurfacePoints {
  readonly roots: Roots;
  /** Three numbers a root, in stage space. */
  readonly places: Float32Array;
  readonly uvs: Float32Array;
}

/** Spreads six bits out to every third place. */
const SPREAD = Uint32Array.from({ length: 64 }, (_, x) =>
  [0, 1, 2, 3, 4, 5].reduce((bits, bit) => bits | (((x >> bit) & 1) << (bit * 3)), 0),
);

export const asSurfaceSites = ({ triangles, weights }: Roots): SurfaceSites => ({
  triangles: new Int32Array(triangles.buffer, triangles.byteOffset, triangles.length),
  weights,
});

/** The roots' places in the list, in an order in which neighbours are close. */
function sortInSpace(places: Float32Array, allocate: Allocate): Uint32Array {
  const count = places.length / 3;
  const keys = allocate(Uint32Array, count);
  const starts = allocate(Uint32Array, 64 ** 3 + 1);
  const cellOf = (at: number): number => SPREAD[((places[at] + 0.501) * 63.8) >> 0];
  for (let i = 0; i < count; i++) {
    keys[i] = cellOf(i * 3) | (cellOf(i * 3 + 1) << 1) | (cellOf(i * 3 + 2) << 2);
    starts[keys[i] + 1]++;
  }
  for (let key = 1, sum = 0; key < starts.length; key++) starts[key] = sum += starts[key];
  const order = allocate(Uint32Array, count);
  for (let i = 0; i < count; i++) order[starts[keys[i]]++] = i;
  return order;
}

export function findSites(scalp: Scalp, unsorted: Roots, allocate = allocateFresh): Sites {
  const { mesh } = scalp;
  const { count } = unsorted;
  const growth = growthOf(mesh);
  const scattered = allocate(Float32Array, count * 3);
  for (let i = 0; i < count; i++) placeRoot(scalp, unsorted, i, scattered);
  const order = sortInSpace(scattered, allocate);
  const roots = pickRoots(unsorted, order, allocate);
  const under = asSurfaceSites(roots);
  const places = allocate(Float32Array, count * 3);
  const positions = allocate(Float64Array, count * 3);
  const normals = allocate(Float32Array, count * 3);
  const uvs = allocate(Float32Array, count * 2);
  const parts = allocate(Uint32Array, count);
  for (let i = 0; i < count; i++) {
    const triangle = roots.triangles[i];
    for (let k = 0; k < 3; k++) places[i * 3 + k] = scattered[order[i] * 3 + k];
    interpolate(mesh.positions, mesh.triangles, 3, under, i, positions, i);
    interpolate(growth, mesh.triangles, 3, under, i, normals, i);
    interpolate(mesh.uvs.values, mesh.uvs.index, 2, under, i, uvs, i);
    parts[i] = mesh.partOf[triangle];
    settleNormal(mesh, triangle, normals, i);
  }
  return { count, roots, places, positions, normals, uvs, parts };
}
