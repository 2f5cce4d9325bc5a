import { inBrowser, MESH } from './in-browser';
import { printTimes } from './print-times';

export default async function () {
  const { baseline, ours, tenfoldVolumes, coarse, fine } = await inBrowser('bake', 'bakeFull');
  printTimes(`${MESH}, 1024² maps, 200 spheres`, {
    'every sphere at every texel': baseline,
    Pelage: ours,
    'Pelage, 2,000 spheres': tenfoldVolumes,
    'torus of 10,000 triangles: bake': coarse.bake,
    'torus of 100,000 triangles: bake': fine.bake,
    'torus of 10,000 triangles: once-a-mesh set-up': coarse.prepare,
    'torus of 100,000 triangles: once-a-mesh set-up': fine.prepare,
  });
  return {
    ratio: baseline / ours,
    growthAtTenfoldVolumes: tenfoldVolumes / ours,
    growthAtTenfoldTriangles: fine.bake / coarse.bake,
    setUpGrowthAtTenfoldTriangles: fine.prepare / coarse.prepare,
  };
}
