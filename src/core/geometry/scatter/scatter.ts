// Roots on a surface, even by area. Any first few of a list are even too, so a change of count moves none.
import { hash } from '../../base/hash';
import { stageSpaceOf, type StageSpace } from '../../base/stage-space';
import { createRoots, type Roots } from '../curves/strands';
import { measureBounds } from '../mesh/bounds';
import { triangleArea } from '../mesh/measure';
import type { Geometry } from '../mesh/mesh';
import { dropOnPiece, type Pieces } from './pieces';

export interface ScatterSurface {
  readonly mesh: Geometry;
  readonly space: StageSpace;
  /** In stage space. Nothing can be scattered where it is 0. */
  readonly area: number;
  /**
   * Walker's alias table, which picks a triangle by area in the same time however many there are. Three numbers
   * a slot: a chance out of 2³², the triangle that has that chance, and the one that has the rest.
   */
  readonly slots: Uint32Array;
  /** If given, roots fall on these alone, and `area` is theirs. */
  readonly pieces?: Pieces;
}

export function prepareScatter(mesh: Geometry, isUsed?: (triangle: number) => boolean): ScatterSurface {
  const space = stageSpaceOf(measureBounds(mesh));
  const shares = new Float64Array(mesh.triangles.length / 3);
  const slots = new Uint32Array(shares.length * 3);
  let count = 0;
  let total = 0;
  for (let triangle = 0; triangle < shares.length; triangle++) {
    const area = isUsed && !isUsed(triangle) ? 0 : triangleArea(mesh, triangle);
    if (!(area > 0)) continue;
    slots[count * 3 + 1] = slots[count * 3 + 2] = triangle;
    total += shares[count++] = area;
  }
  const small: number[] = [];
  const large: number[] = [];
  for (let slot = 0; slot < count; slot++) ((shares[slot] *= count / total) < 1 ? small : large).push(slot);
  for (let slot = small.pop(); slot !== undefined && large.length > 0; slot = small.pop()) {
    const donor = large[large.length - 1];
    slots[slot * 3] = shares[slot] * 2 ** 32;
    slots[slot * 3 + 2] = slots[donor * 3 + 1];
    shares[donor] = Math.max(0, shares[donor] + shares[slot] - 1);
    if (shares[donor] >= 1) continue;
    large.pop();
    small.push(donor);
  }
  return { mesh, space, area: total / space.unit ** 2, slots: slots.subarray(0, count * 3) };
}

/** Drops a root at the place that `key` stands for. */
export function throwDart({ slots, pieces }: ScatterSurface, key: number, roots: Roots, index: number): void {
  const first = hash(key);
  const second = hash(first + 0x9e3779b9);
  const third = hash(second + 0x9e3779b9);
  const slot = Math.floor((first / 2 ** 32) * (slots.length / 3)) * 3;
  roots.triangles[index] = slots[slot + 2 - Number(second < slots[slot])];
  const u = ((third & 65535) + 0.5) / 65536;
  const v = ((third >>> 16) + 0.5) / 65536;
  roots.weights[index * 2] = Math.min(u, v);
  roots.weights[index * 2 + 1] = Math.abs(u - v);
  if (pieces) dropOnPiece(pieces, first, roots, index);
}

/** Writes a root's place in stage space. */
export function placeRoot(
  { mesh, space }: ScatterSurface,
  roots: Roots,
  index: number,
  out: Float32Array,
): void {
  const { positions, triangles } = mesh;
  const corner = roots.triangles[index] * 3;
  for (let axis = 0; axis < 3; axis++) {
    const first = positions[triangles[corner] * 3 + axis];
    const toSecond = (positions[triangles[corner + 1] * 3 + axis] - first) * roots.weights[index * 2];
    const toThird = (positions[triangles[corner + 2] * 3 + axis] - first) * roots.weights[index * 2 + 1];
    out[index * 3 + axis] = (first - space.origin[axis] + toSecond + toThird) / space.unit;
  }
}

/** The roots numbered from `first` up to `end`, each of which falls with no regard to the others. */
export function scatterRandom(surface: ScatterSurface, seed: number, first: number, end: number): Roots {
  const roots = createRoots(end - first, first);
  for (let i = 0; i < roots.count; i++) throwDart(surface, hash(first + i) ^ seed, roots, i);
  return roots;
}
