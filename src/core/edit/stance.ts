import { UP, type UpAxis } from '../base/up-axis';
import { add, dot, ORIGIN, scale, subtract, type Vec3 } from '../base/vec3';
import type { Axis } from '../document/tables';
import { measureBounds, type Bounds } from '../geometry/mesh/bounds';
import type { Geometry } from '../geometry/mesh/mesh';
import { sampleSurface, type SurfaceSample } from '../geometry/scatter/sample-surface';

/** How a model stands, which is all that a ready-made volume needs to suit it. */
export interface Stance {
  readonly bounds: Bounds;
  readonly up: UpAxis;
  /** The way that it faces, along an axis. */
  readonly forward: Vec3;
  /** The axis along which its body runs: that of `forward`, unless it stands far taller than that. */
  readonly body: Axis;
}

/** The rotations that lay a frame's axis along x, y and z. That of the up axis stands a frame upright. */
export const AXIS_ROTATIONS: Readonly<Record<Axis, Vec3>> = { x: [0, 0, -90], y: ORIGIN, z: [90, 0, 0] };

/** The usual way to face. */
export const FRONT: Readonly<Record<UpAxis, Vec3>> = { y: [0, 0, 1], z: [0, -1, 0] };

const SIDE: Vec3 = [1, 0, 0];
/** How far off the middle, as a share of the diagonal, the top must lie to be taken for a head. */
const LEAST_OFFSET = 0.08;
const FAR_LONGER = 1.5;

/** Enough points to tell where a model's top lies. They serve either up axis. */
export const sampleForStance = (mesh: Geometry): SurfaceSample[] => sampleSurface(mesh, 600);

/** An animal carries its head high and in front, so it faces where most of its top lies. Failing that, its length tells. */
export function guessStance(mesh: Geometry, up: UpAxis, samples = sampleForStance(mesh)): Stance {
  const bounds = measureBounds(mesh);
  const sizeAlong = (way: Vec3): number => Math.abs(dot(subtract(bounds.max, bounds.min), way));
  const height = sizeAlong(UP[up]);
  const top = samples
    .map(({ position }) => subtract(position, bounds.center))
    .filter((offset) => dot(offset, UP[up]) > height * 0.2);
  const middle = scale(top.reduce(add, ORIGIN), 1 / Math.max(top.length, 1));
  const head = [FRONT[up], SIDE]
    .flatMap((way) => [way, subtract(ORIGIN, way)])
    .reduce((a, b) => (dot(middle, b) > dot(middle, a) ? b : a));
  const longest = sizeAlong(SIDE) > FAR_LONGER * Math.max(height, sizeAlong(FRONT[up])) ? SIDE : FRONT[up];
  const forward = dot(middle, head) > bounds.diagonal * LEAST_OFFSET ? head : longest;
  const level = forward[0] ? 'x' : forward[1] ? 'y' : 'z';
  return { bounds, up, forward, body: height > FAR_LONGER * sizeAlong(forward) ? up : level };
}

/** A model is most often made standing on the ground. This one stands on z = 0, and lies across y = 0. */
export function seemsZUp({ min, max, diagonal }: Bounds): boolean {
  const slack = diagonal * 0.01;
  return min[2] > -slack && max[2] - min[2] > slack && min[1] < -slack && max[1] > slack;
}
