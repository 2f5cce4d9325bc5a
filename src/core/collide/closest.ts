import { createHit, recordHit, type Collider, type Hit } from './collider';

const stack = new Int32Array(64);
const gaps = new Float64Array(64);
/** The weights that `squaredToTriangle` found last. */
const weights = new Float64Array(2);

/** Squared distance from a point to the triangle at `corners[at]`, by the region that the point lies over. */
export function squaredToTriangle(
  corners: Float64Array,
  at: number,
  x: number,
  y: number,
  z: number,
): number {
  const ex = corners[at + 3] - corners[at];
  const ey = corners[at + 4] - corners[at + 1];
  const ez = corners[at + 5] - corners[at + 2];
  const fx = corners[at + 6] - corners[at];
  const fy = corners[at + 7] - corners[at + 1];
  const fz = corners[at + 8] - corners[at + 2];
  const px = x - corners[at];
  const py = y - corners[at + 1];
  const pz = z - corners[at + 2];
  const ee = ex * ex + ey * ey + ez * ez;
  const ef = ex * fx + ey * fy + ez * fz;
  const ff = fx * fx + fy * fy + fz * fz;
  const ep = ex * px + ey * py + ez * pz;
  const fp = fx * px + fy * py + fz * pz;
  const area = ee * ff - ef * ef;
  let u = ff * ep - ef * fp;
  let v = ee * fp - ef * ep;
  if (u >= 0 && v >= 0 && u + v <= area && area > 1e-14 * ee * ff) {
    u /= area;
    v /= area;
  } else {
    // The nearest point of each edge, compared by its squared distance less that of the first corner.
    const gg = ee - 2 * ef + ff;
    const gp = fp - ep + ee - ef;
    const s = ep <= 0 ? 0 : ep >= ee ? 1 : ep / ee;
    const t = fp <= 0 ? 0 : fp >= ff ? 1 : fp / ff;
    const w = gp <= 0 ? 0 : gp >= gg ? 1 : gp / gg;
    const first = s * (s * ee - 2 * ep);
    const second = t * (t * ff - 2 * fp);
    const third = ee - 2 * ep + w * (w * gg - 2 * gp);
    const onThird = third < first && third < second;
    u = onThird ? 1 - w : first <= second ? s : 0;
    v = onThird ? w : first <= second ? 0 : t;
  }
  weights[0] = u;
  weights[1] = v;
  const dx = px - u * ex - v * fx;
  const dy = py - u * ey - v * fy;
  const dz = pz - u * ez - v * fz;
  return dx * dx + dy * dy + dz * dz;
}

function squaredToBox(boxes: Float64Array, at: number, x: number, y: number, z: number): number {
  const dx = x < boxes[at] ? boxes[at] - x : x > boxes[at + 3] ? x - boxes[at + 3] : 0;
  const dy = y < boxes[at + 1] ? boxes[at + 1] - y : y > boxes[at + 4] ? y - boxes[at + 4] : 0;
  const dz = z < boxes[at + 2] ? boxes[at + 2] - z : z > boxes[at + 5] ? z - boxes[at + 5] : 0;
  return dx * dx + dy * dy + dz * dz;
}

/**
 * Finds the nearest point within `limit`. If there is none, it returns false and leaves `hit` alone.
 * With `slack` above 1 it may settle for a point that many times as far, which is much quicker inside a hollow.
 */
export function findClosest(
  collider: Collider,
  x: number,
  y: number,
  z: number,
  limit: number,
  hit: Hit,
  slack = 1,
): boolean {
  const { boxes, links, corners, order } = collider;
  let least = limit * limit;
  if (order.length === 0 || !(squaredToBox(boxes, 0, x, y, z) < least)) return false;
  let found = -1;
  if (hit.slot < order.length) {
    const squared = squaredToTriangle(corners, hit.slot * 9, x, y, z);
    if (squared < least) {
      least = squared;
      found = hit.slot;
    }
  }
  stack[0] = gaps[0] = 0;
  for (let top = 1; top > 0;) {
    if (gaps[--top] * (found < 0 ? 1 : slack * slack) >= least) continue;
    const first = links[stack[top] * 2];
    const count = links[stack[top] * 2 + 1];
    for (let slot = first; slot < first + count; slot++) {
      const squared = squaredToTriangle(corners, slot * 9, x, y, z);
      if (squared < least) {
        least = squared;
        found = slot;
      }
    }
    if (count > 0) continue;
    const left = squaredToBox(boxes, first * 6, x, y, z);
    const right = squaredToBox(boxes, first * 6 + 6, x, y, z);
    const near = left <= right ? 0 : 1;
    stack[top] = first + 1 - near;
    gaps[top++] = near ? left : right;
    stack[top] = first + near;
    gaps[top++] = near ? right : left;
  }
  if (found < 0) return false;
  hit.distance = Math.sqrt(squaredToTriangle(corners, found * 9, x, y, z));
  recordHit(collider, found, weights[0], weights[1], hit);
  return true;
}

const scratch = createHit();

/** The distance to the surface, or `limit` if that is less. */
export function distanceTo(collider: Collider, x: number, y: number, z: number, limit = Infinity): number {
  return findClosest(collider, x, y, z, limit, scratch) ? scratch.distance : limit;
}
