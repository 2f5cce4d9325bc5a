import { inBrowser, MESH, reportContest } from './in-browser';

export default async function () {
  const views = await inBrowser('shells', 'compareShells', ['@babylonjs/core', '@babylonjs/materials/fur']);
  for (const [view, { triangles, results }] of Object.entries(views))
    reportContest(
      `${MESH}, ${triangles} triangles, 16 layers, 960×540, wind on, ${view} view`,
      `shells-${view}`,
      results,
    );
  const [whole, close] = [views.whole.results, views.close.results];
  return {
    ratio: whole.babylon.ms / whole.pelage.ms,
    closeUpRatio: close.babylon.ms / close.pelage.ms,
    classicRatio: whole.classic.ms / whole.pelage.ms,
  };
}
