import type { Volume } from '../groom/groom';
import { mix } from '../math/scalar';
import { lerp } from '../math/vec3';

export type Tube = Extract<Volume, { shape: 'tube' }>;

/** Adds a point, number `segment + 1`, a share of the way along a segment. The tube keeps its shape. */
export function insertTubePoint(tube: Tube, segment: number, along: number): Tube {
  const { points, radii } = tube;
  const next = Math.min(segment + 1, points.length - 1);
  return {
    ...tube,
    points: points.toSpliced(segment + 1, 0, lerp(points[segment], points[next], along)),
    radii: radii.toSpliced(segment + 1, 0, mix(radii[segment], radii[next], along)),
  };
}

/** A tube's last point stays. */
export function removeTubePoint(tube: Tube, index: number): Tube {
  if (tube.points.length < 2) return tube;
  return { ...tube, points: tube.points.toSpliced(index, 1), radii: tube.radii.toSpliced(index, 1) };
}
