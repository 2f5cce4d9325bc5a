// Measures that share no code with the solvers.
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';

interface Surface {
  readonly positions: ArrayLike<number>;
  readonly triangles: ArrayLike<number>;
}

/** How many segments, given as pairs of point numbers, pass through a surface. */
export function countCrossings(
  points: ArrayLike<number>,
  segments: ArrayLike<number>,
  surface: Surface,
): number {
  const geometry = new BufferGeometry().setAttribute(
    'position',
    new BufferAttribute(Float32Array.from(surface.positions), 3),
  );
  const tree = new MeshBVH(geometry.setIndex(Array.from(surface.triangles)));
  const [ray, end] = [new Ray(), new Vector3()];
  let count = 0;
  for (let i = 0; i < segments.length; i += 2) {
    ray.origin.fromArray(points, segments[i] * 3);
    const length = end.fromArray(points, segments[i + 1] * 3).distanceTo(ray.origin);
    if (length > 0 && tree.raycastFirst(ray.lookAt(end), DoubleSide, 0, length)) count++;
  }
  return count;
}

export const edgesOf = ({ triangles }: Surface): number[] =>
  Array.from(triangles).flatMap((vertex, i) => [vertex, triangles[i - (i % 3) + ((i + 1) % 3)]]);

export const segmentsOf = (strands: number, points: number): number[] =>
  Array.from({ length: strands * points }, (_, i) => (i % points > 0 ? [i - 1, i] : [])).flat();

export const lengthsOf = (p: ArrayLike<number>, segments: readonly number[]): number[] =>
  Array.from({ length: segments.length / 2 }, (_, i) =>
    Math.hypot(...[0, 1, 2].map((k) => p[segments[i * 2] * 3 + k] - p[segments[i * 2 + 1] * 3 + k])),
  );

/** The share by which the most stretched edge is longer than in `rest`. */
export function stretchOf(positions: ArrayLike<number>, rest: Surface): number {
  const edges = edgesOf(rest);
  const before = lengthsOf(rest.positions, edges);
  return lengthsOf(positions, edges).reduce(
    (most, now, i) => Math.max(most, before[i] > 0 ? now / before[i] - 1 : 0),
    -1,
  );
}
