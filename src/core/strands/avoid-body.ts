// The twin of avoidBody in shaders/strands/grow.frag.glsl.
import { mix, smoothstep } from '../base/scalar';
import { Vector } from '../base/vector';
import { steerOut, tilt } from '../geometry/curves/steer';
import { sampleSdf } from '../geometry/query/sdf';
import type { Solid } from '../geometry/query/solid';
import { MOST_LIFT, type Body } from './body';
import type { Hair } from './hair';

/** Returns a function that keeps the hair's next point out of the body, and adds what it moved to `pushed`. */
export function createBodyAvoider(hair: Hair, body: Body, lift: number): () => void {
  const { heading, normal, pushed, root, tip } = hair;
  const { cell, solid: isSolid } = body;
  const most = MOST_LIFT * cell;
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
  const wanted = new Vector();
  const notePush = (): void => void pushed.add(heading, hair.step).add(wanted, -hair.step);

  // These two are apart from the rest, which is then short enough to be compiled into its caller.
  const keepAboveRoot = (): void => {
    const { step, reach } = hair;
    const clearance = Math.min(lift * reach, most);
    const sunk = clearance - (tip.dot(normal) - root.dot(normal) + heading.dot(normal) * step);
    const depth = sunk > 0 && isSolid ? sunk * (1 - smoothstep(cell * 1.5, cell * 3, reach)) : sunk;
    if (depth <= 0) return;
    wanted.copy(heading);
    tilt(hair, normal, depth);
    notePush();
  };
  const steer = (): void => {
    const { step, reach } = hair;
    const floor = Math.min(lift * reach, most) + cell * mix(-0.7, 0.15, smoothstep(0, cell * 1.5, reach));
    if (hair.room >= floor - cell * 0.02) return;
    hair.room = sampleSdf(body, tip.x + heading.x * step, tip.y + heading.y * step, tip.z + heading.z * step);
    if (hair.room >= floor) return;
    wanted.copy(heading);
    let attempt = 0;
    do hair.room = steerOut(hair, solid, floor);
    while (++attempt < 3 && hair.room < floor - cell * 0.02);
    notePush();
  };

  return () => {
    // The grid is too coarse to trust beside the root, where the skin's own plane stands in.
    if (hair.reach < cell * 3 || !isSolid) keepAboveRoot();
    hair.room -= hair.step;
    if (isSolid && hair.room < lift * hair.reach + cell * 0.15) steer();
  };
}
