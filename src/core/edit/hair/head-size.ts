import { distance, mapAxes, type Vec3 } from '../../base/vec3';
import type { Guide } from '../../document/guides';

/** The diagonal of a scalp's box, in millimetres. */
const USUAL_SCALP = 290;

/**
 * A millimetre of a head of usual size, in mesh units, going by the spread of the roots. A tiny patch goes by the
 * model's diagonal, if that is given.
 */
export function millimetreOf(guides: readonly Guide[], unit = 0): number {
  const corner = (pick: (a: number, b: number) => number): Vec3 =>
    mapAxes((k) => guides.reduce((so, { root }) => pick(so, root[k]), guides[0].root[k]));
  return Math.max(distance(corner(Math.min), corner(Math.max)), 0.1 * unit) / USUAL_SCALP;
}
