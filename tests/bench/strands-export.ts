// The whole command, from files to an Alembic file. The ratio is one thread's time over that of all cores.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { writeGroom } from '../../src/io/groom/write-groom';
import { groomThrough } from './hair-scene';
import { measureCommand } from './measure-command';

const OPERATORS = ['clump', 'noise', 'gravity', 'width'].map((kind) => ({ id: kind, kind }));

function measure(count, method, threads = availableParallelism()) {
  const groom = { ...groomThrough(OPERATORS, count, 9, { method }), maxLength: 0.05 };
  const files = { 'fox.obj': readFileSync('public/samples/fox.obj'), 'groom.json': writeGroom(groom) };
  return measureCommand(files, `strands fox.obj groom.json --out out/strands.abc --threads ${threads}`);
}

export default function run() {
  const rows = {
    alone: measure(2_000_000, 'random', 1),
    together: measure(2_000_000, 'random'),
    random: measure(500_000, 'random'),
    poisson: measure(500_000, 'poisson'),
    morePoisson: measure(2_000_000, 'poisson'),
  };
  console.log(
    '2M strands on one thread, then on all; 500,000 at random, then by Poisson disk; 2M by Poisson disk',
  );
  console.table(rows);
  return {
    ratio: rows.alone.seconds / rows.together.seconds,
    poissonCost: rows.poisson.seconds / rows.random.seconds,
    poissonGrowthAtFourTimes: rows.morePoisson.seconds / rows.poisson.seconds,
  };
}
