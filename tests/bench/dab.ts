import { inBrowser, MESH } from './in-browser';
import { printTimes } from './print-times';

export default async function () {
  const { few, many } = await inBrowser('bake', 'dab');
  printTimes(`${MESH}, 1024² maps, one more dab of a comb stroke`, {
    'over 10 strokes': few,
    'over 1,000 strokes': many,
  });
  return { ratio: few / many, growth: many / few };
}
