import { IDENTITY } from '../../core/base/linear';
import { clamp } from '../../core/base/scalar';
import type { Basis } from '../../core/base/rotation';
import { add, cross, dot, lerp, scale, type Vec3 } from '../../core/base/vec3';
import type { UpAxis } from '../../core/base/up-axis';

/** A camera that looks at `target`, in stage space. Angles are in degrees; azimuth 0 faces the model's front. */
export interface Orbit {
  readonly target: Vec3;
  readonly distance: number;
  readonly azimuth: number;
  readonly elevation: number;
}

export const FIELD_OF_VIEW = 30;
const HALF_VIEW = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);

const DISTANCE = { min: 0.02, max: 20 };
/** The share of a picture that a framed thing takes. */
export const FILL = 0.84;

/** The model's side, up and front. Turning a Y-up model to Z-up takes its front from +z to -y. */
export const MODEL_AXES: Record<UpAxis, Basis> = {
  y: IDENTITY,
  z: [
    [1, 0, 0],
    [0, 0, 1],
    [0, -1, 0],
  ],
};

/** The camera's right, up and backward. */
export function orbitBasis({ azimuth, elevation }: Pick<Orbit, 'azimuth' | 'elevation'>, up: UpAxis): Basis {
  const [side, top, front] = MODEL_AXES[up];
  const [turn, rise] = [azimuth, elevation].map((degrees) => (degrees * Math.PI) / 180);
  const right = add(scale(side, Math.cos(turn)), scale(front, -Math.sin(turn)));
  const back = add(scale(cross(right, top), Math.cos(rise)), scale(top, Math.sin(rise)));
  return [right, cross(back, right), back];
}

export function turnOrbit(orbit: Orbit, right: number, down: number): Orbit {
  return { ...orbit, azimuth: orbit.azimuth - right, elevation: clamp(orbit.elevation + down, -89.5, 89.5) };
}

/** `right` and `down` are shares of the viewport's height, by which the picture moves. */
export function panOrbit(orbit: Orbit, up: UpAxis, right: number, down: number): Orbit {
  const [x, y] = orbitBasis(orbit, up);
  const height = 2 * orbit.distance * HALF_VIEW;
  return { ...orbit, target: add(orbit.target, add(scale(x, -right * height), scale(y, down * height))) };
}

/** `anchor` stays where it is in the picture. */
export function zoomOrbit(orbit: Orbit, factor: number, anchor: Vec3 = orbit.target): Orbit {
  const distance = clamp(orbit.distance * factor, DISTANCE.min, DISTANCE.max);
  return { ...orbit, distance, target: lerp(anchor, orbit.target, distance / orbit.distance) };
}

/** A three-quarter view from a little above, and from more nearly in front of a model that is flat. */
export function firstAngles(halfSize: Vec3, up: UpAxis): Pick<Orbit, 'azimuth' | 'elevation'> {
  const [width, height, depth] = MODEL_AXES[up].map((axis) => Math.abs(dot(axis, halfSize)));
  const azimuth = width < depth * 0.1 ? 60 : depth < width * 0.1 ? 25 : 38;
  return { azimuth, elevation: height < Math.max(width, depth) * 0.2 ? 38 : 14 };
}

/** Keeps the angles, and comes as close as shows every point with `margin` to spare around it. */
export function frameOrbit(
  angles: Pick<Orbit, 'azimuth' | 'elevation'>,
  up: UpAxis,
  aspect: number,
  points: readonly Vec3[],
  margin: number,
  upwardFill = FILL,
): Orbit {
  const [right, top, back] = orbitBasis(angles, up);
  const furthest = (direction: Vec3): number =>
    points.reduce((most, point) => Math.max(most, dot(point, direction)), -Infinity);
  // Each pair of opposite sides of the frustum is slid up to the points. The eye is where they meet.
  const [across, upward] = [
    { axis: right, slope: HALF_VIEW * aspect * FILL },
    { axis: top, slope: HALF_VIEW * upwardFill },
  ].map(({ axis, slope }) => {
    const [high, low] = [1, -1].map(
      (sign) => furthest(add(scale(axis, sign / slope), back)) + margin / slope,
    );
    return { offset: scale(axis, ((high - low) / 2) * slope), depth: (high + low) / 2 };
  });
  const middle = (furthest(back) - furthest(scale(back, -1))) / 2;
  return {
    azimuth: angles.azimuth,
    elevation: angles.elevation,
    target: add(add(across.offset, upward.offset), scale(back, middle)),
    distance: clamp(Math.max(across.depth, upward.depth) - middle, DISTANCE.min, DISTANCE.max),
  };
}
