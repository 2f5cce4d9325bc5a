// The whole generator on one thread: roots, field, attractors, operators, collisions, widths and colours.
import type { Mesh } from '../../src/core/geometry/mesh/mesh';
import { distributeInRuns } from '../../src/core/strands/distribute';
import { generateStrands } from '../../src/core/strands/generate';
import { scalpOf } from '../../src/core/strands/scalp';
import { timeBlender } from './blender-hair';
import { ball, clumped, RUNS, STRANDS } from './hair-scene';
import { median } from './page/timing';
import { printTimes } from './print-times';

const ROUNDS = 3;

/** The median CPU time, which counts the threads that collect garbage too, after one run to warm up. */
function time(work: (run: number) => void): number {
  const times = Array.from({ length: RUNS + 1 }, (_, run) => {
    const start = process.cpuUsage();
    work(run);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return median(times.slice(1));
}

export default function run(): Record<string, number> {
  const mesh = ball();
  const grow = (edits: number): void => {
    let count = 0;
    for (const { roots } of generateStrands({ mesh, groom: clumped(edits), images: [] }))
      count += roots.count;
    if (count !== STRANDS) throw new Error(`${count} strands grew.`);
  };
  // Taking turns spreads any change in the machine's load over both.
  const rounds = Array.from({ length: ROUNDS }, () => [time(grow), timeBlender(1)]);
  const [ours, blender] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  const scatter = (surface: Mesh, seed: number): unknown => [
    ...distributeInRuns({ scalp: scalpOf(surface), method: 'random', seed }, 1_000_000, 1_000_000),
  ];
  const surfaces = [ball(4, 3), ball(320, 158)];
  const [coarse, fine] = surfaces.map((surface) => time((seed) => scatter(surface, seed)));
  // A copy of the mesh has no table of areas yet, so each run pays for one.
  const first = time((seed) => scatter({ ...surfaces[1] }, seed));
  printTimes('100,000 strands of 9 points with clump and noise, on one thread', {
    'Blender particle hair': blender,
    Pelage: ours,
    '1M roots on 16 triangles': coarse,
    '1M roots on 100,000 triangles': fine,
    'the same, with the once-a-mesh table of areas': first,
  });
  return {
    ratio: blender / ours,
    growthFrom16To100kTriangles: fine / coarse,
    growthWithTable: first / coarse,
  };
}
