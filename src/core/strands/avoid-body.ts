// The twin of avoidBody in shaders/strands/grow.frag.glsl.
import { mix, smoothstep } from '../base/scalar';
import { steerOut, tilt } from '../geometry/curves/steer';
import { sampleSdf } from '../geometry/query/sdf';
import type { Solid } from '../geometry/query/solid';
import { MOST_LIFT, type Body } from './body';
import type { Hair } from './hair';

/** Returns a function that keeps the hair's next point out of the body. */
export function createBodyAvoider(hair: Hair, body: Body, lift: number): () => void {
  const { heading, normal, root, tip } = hair;
  const { cell } = body;
  // The way out is found by differences, as the shader must find it.
  const solid: Solid = ({ x, y, z }, outward, limit) => {
    const distance = sampleSdf(body, x, y, z);
    if (distance >= limit) return distance;
    const h = cell * 0.5;
    outward.x = (sampleSdf(body, x + h, y, z) - distance) / h;
    outward.y = (sampleSdf(body, x, y + h, z) - distance) / h;
    outward.z = (sampleSdf(body, x, y, z + h) - distance) / h;
    outward.normalize(normal);
    return distance;
  };
  // Apart from the rest, which is then short enough to be compiled in one piece.
  const steer = (): void => {
    const clearance = Math.min(lift * hair.reach, MOST_LIFT * cell);
    const floor = clearance + cell * mix(-0.7, 0.15, smoothstep(0, cell * 1.5, hair.reach));
    if (hair.room >= floor - cell * 0.02) return;
    const { step } = hair;
    hair.room = sampleSdf(body, tip.x + heading.x * step, tip.y + heading.y * step, tip.z + heading.z * step);
    if (hair.room >= floor) return;
    let attempt = 0;
    do hair.room = steerOut(hair, solid, floor);
    while (++attempt < 3 && hair.room < floor - cell * 0.02);
  };

  return () => {
    const { step, reach } = hair;
    const clearance = Math.min(lift * reach, MOST_LIFT * cell);
    // The grid is too coarse to trust beside the root, where the skin's own plane stands in.
    if (reach < cell * 3 || !body.solid) {
      const sunk = clearance - (tip.dot(normal) - root.dot(normal) + heading.dot(normal) * step);
      const depth = sunk > 0 && body.solid ? sunk * (1 - smoothstep(cell * 1.5, cell * 3, reach)) : sunk;
      if (depth > 0) tilt(hair, normal, depth);
    }
    hair.room -= step;
    if (body.solid && hair.room < clearance + cell * 0.15) steer();
  };
}
