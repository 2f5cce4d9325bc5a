import { hash } from '../../base/hash';
import type { Progress } from '../../base/progress';
import { triangleArea } from '../../geometry/mesh/measure';
import type { Geometry } from '../../geometry/mesh/mesh';
import { curveLength, lotOf, type Strands } from '../../geometry/curves/strands';
import { squaredBetween } from '../../base/vector';
import { Shortlist, unlikeness } from '../../geometry/curves/bind-guides';
import { PointGrid } from '../../geometry/query/point-grid';
import { followLeader } from './follow-leader';
import { createCurves, FREE, HOLD, NO_ROOM, type Leaders } from './leaders';
import type { Obstacles } from './obstacles';
import { pressureOn } from './reach';
import { CurveSmasher } from './smash-curve';

/** A hair does not follow a leader that would change its length by more than this share, or kink it. */
const MOST_STRETCH = 0.015;
const MOST_STRAIN = 0.6;
const TRIED_LEADERS = 4;
const REPORT_EVERY = 4096;

/** Goes by a strand's lot, so that edits to the groom keep the same leaders. */
const isLeader = (lot: number, share: number): boolean => hash(lot ^ 0x51a54) < share * 2 ** 32;

/** About how far apart the leaders' roots lie. */
export function leaderSpacing({ roots }: Strands, mesh: Geometry, share: number): number {
  let area = 0;
  for (const triangle of new Set(roots.triangles)) area += triangleArea(mesh, triangle);
  return Math.sqrt(area / Math.max(1, roots.count * share)) || 1;
}

/**
 * Smashes `share` of the strands within reach, and gives each of the others one of them to follow. A strand
 * that none can hold at its own length, as in a tight spot or along a parting, becomes a leader too.
 */
export function smashRun(
  run: Strands,
  mesh: Geometry,
  obstacles: Obstacles,
  share: number,
  progress?: Progress,
): Leaders {
  const { roots, points, positions, normals, held } = run;
  progress?.(0, 'Smashing');
  const size = points * 3;
  const reached: number[] = [];
  for (let strand = 0; strand < roots.count; strand++)
    if (pressureOn(obstacles, positions, strand * size, points, 1e-3) >= 1e-3) reached.push(strand);

  const curves = createCurves(reached.length, points);
  const follows = new Int32Array(roots.count).fill(FREE);
  const sources: number[] = [];
  const smasher = new CurveSmasher(obstacles);
  const places = new Float32Array(reached.length * 3);
  const grid = new PointGrid(places, leaderSpacing(run, mesh, share) * 1.2);
  const addLeader = (strand: number): number => {
    const leader = sources.length;
    curves.before.set(positions.subarray(strand * size, (strand + 1) * size), leader * size);
    const pressure = pressureOn(obstacles, positions, strand * size, points);
    if (!smasher.smash(curves, leader, normals, strand * 3, pressure, held?.[strand])) return NO_ROOM;
    places.set(positions.subarray(strand * size, strand * size + 3), leader * 3);
    grid.add(leader);
    return sources.push(strand) - 1;
  };
  let visited = 0;
  const tally = (): void => {
    if (++visited % REPORT_EVERY === 0) progress?.(visited / (2 * reached.length), 'Smashing');
  };
  for (const strand of reached) {
    tally();
    if (isLeader(lotOf(run, strand), share)) follows[strand] = addLeader(strand);
  }

  const alike = new Shortlist(TRIED_LEADERS);
  const trial = new Float32Array(size);
  const isFollowed = new Uint8Array(reached.length);
  for (const strand of reached) {
    tally();
    if (follows[strand] !== FREE) continue;
    const length = curveLength(positions, strand * size, points);
    alike.reset(Infinity);
    grid.visitAround(positions, strand * points, (near) => {
      // A leader holds only the hair whose root lies within its collider distance.
      const hold = Math.min(curves.clearance[near * points] * HOLD, grid.reach * 3);
      if (squaredBetween(positions, strand * size, places, near * 3) <= hold ** 2)
        alike.offer(near, unlikeness(positions, strand * size, curves.before, near * size, points));
    });
    const leader = alike.guides.find(
      (tried) =>
        tried >= 0 &&
        followLeader(curves, tried, positions, strand * size, trial, 0) <= MOST_STRAIN &&
        Math.abs(curveLength(trial, 0, points) - length) <= MOST_STRETCH * length,
    );
    follows[strand] = leader ?? addLeader(strand);
    if (leader !== undefined) isFollowed[leader] = 1;
  }

  const count = sources.length;
  // A leader with no hair but its own needs no shear, and then packs to half the size.
  for (let leader = 0; leader < count; leader++)
    if (!isFollowed[leader]) curves.shear.fill(0, leader * size, (leader + 1) * size);
  return {
    points,
    before: curves.before.slice(0, count * size),
    after: curves.after.slice(0, count * size),
    clearance: curves.clearance.slice(0, count * points),
    shear: curves.shear.slice(0, count * size),
    sources: Uint32Array.from(sources),
    follows,
  };
}

/** Makes every strand its own leader, even out of reach, so that each has its collider distances. */
export function smashEvery(
  { roots, points, positions, normals, held }: Strands,
  obstacles: Obstacles,
): Leaders {
  const curves = createCurves(roots.count, points);
  const smasher = new CurveSmasher(obstacles);
  curves.before.set(positions);
  const sources = roots.ids.map((_, strand) => strand);
  const follows = Int32Array.from(sources, (strand) => {
    const pressure = pressureOn(obstacles, positions, strand * points * 3, points);
    return smasher.smash(curves, strand, normals, strand * 3, pressure, held?.[strand]) ? strand : NO_ROOM;
  });
  return { ...curves, sources, follows };
}
