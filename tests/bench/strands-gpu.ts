import { availableParallelism } from 'node:os';
import { callInPage, withPage } from '../../scripts/studio/open-page';
import { timeBlender } from './blender-hair';
import { printTimes } from './print-times';

export default async function run(): Promise<Record<string, number>> {
  const { ours, memory } = await withPage(async (page) => ({
    ours: await callInPage<number>(page, '/tests/bench/page/strands.ts', 'timeClumpEdit'),
    memory: await callInPage<Record<string, number>>(page, '/tests/bench/page/strands.ts', 'measureMemory'),
  }));
  const blender = timeBlender(availableParallelism());
  const alone = timeBlender(1);
  printTimes('100,000 strands of 9 points with clump and noise, after a change of clump amount', {
    'Blender particle hair, on every core': blender,
    'The same, on one': alone,
    Pelage: ours,
  });
  console.log('MiB on the GPU for 500,000 strands of 5 points');
  console.table(memory);
  return { ratio: blender / ours, oneThreadRatio: alone / ours, ...memory };
}
