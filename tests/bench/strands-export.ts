// The whole command, from files to an Alembic file. The ratio is its time on one core over that on all of them.
import { readFileSync } from 'node:fs';
import { writeGroom } from '../../src/io/groom/write-groom';
import { groomThrough } from './hair-scene';
import { measureCommand } from './measure-command';

const OPERATORS = ['clump', 'noise', 'gravity', 'width'].map((kind) => ({ id: kind, kind }));

function measure(count, method, flags = '', onOneCore = false) {
  const groom = { ...groomThrough(OPERATORS, count, 9, { method }), maxLength: 0.05 };
  const files = { 'fox.obj': readFileSync('public/samples/fox.obj'), 'groom.json': writeGroom(groom) };
  return measureCommand(files, `strands fox.obj groom.json --out out/strands.abc${flags}`, onOneCore);
}

export default function run() {
  // They take turns, so that a busy spell falls on each alike.
  const rounds = [0, 1, 2].map(() => ({
    oneCore: measure(2_000_000, 'random', ' --threads 1', true),
    oneThread: measure(2_000_000, 'random', ' --threads 1'),
    together: measure(2_000_000, 'random'),
  }));
  const median = (name) => rounds.map((round) => round[name]).sort((a, b) => a.seconds - b.seconds)[1];
  const rows = {
    '2M strands on one core': median('oneCore'),
    'On one thread, with garbage collected on the others': median('oneThread'),
    'On all cores': median('together'),
    '500,000 at random': measure(500_000, 'random'),
    '500,000 by Poisson disk': measure(500_000, 'poisson'),
    '2M by Poisson disk': measure(2_000_000, 'poisson'),
  };
  console.table(rows);
  const [oneCore, oneThread, together, random, poisson, morePoisson] = Object.values(rows).map(
    ({ seconds }) => seconds,
  );
  return {
    ratio: oneCore / together,
    againstOneThread: oneThread / together,
    poissonCost: poisson / random,
    poissonGrowthAtFourTimes: morePoisson / poisson,
  };
}
