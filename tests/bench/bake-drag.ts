import { inBrowser, MESH } from './in-browser';
import { printTimes } from './print-times';

export default async function () {
  const { baseline, ours } = await inBrowser('bake', 'bakeDrag');
  printTimes(`${MESH}, 1024² maps, 200 spheres, one of them moved`, {
    'every sphere at every texel': baseline,
    Pelage: ours,
  });
  return { ratio: baseline / ours };
}
