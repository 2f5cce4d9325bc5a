import { callInPage, withPage } from '../../scripts/studio/open-page';
import { encodeFiles } from '../../scripts/studio/render';
import { printTimes } from './print-times';

export default async function () {
  const files = encodeFiles(['public/samples/fox-rigged.glb', 'public/samples/fox.groom.json']);
  const { simStrands, times } = await withPage(
    (page) => callInPage(page, '/tests/bench/page/hair-step.ts', 'compareHairStep', files),
    ['comlink'],
  );
  printTimes(
    `One frame of the fox's shake: ${simStrands} sim strands stepped four times in the worker, with skinning and the ` +
      'round trip, against a quick frame at 960×540',
    times,
  );
  return { simStrands, ratio: times.shells / times.step, strandsRatio: times.strands / times.step };
}
