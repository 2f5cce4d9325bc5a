import { mkdirSync, writeFileSync } from 'node:fs';
import { inBrowser, MESH, printTimes } from './in-browser';

export default async function () {
  const views = await inBrowser('shells', 'compareShells', ['@babylonjs/core', '@babylonjs/materials/fur']);
  mkdirSync('bench-results', { recursive: true });
  for (const [view, { times, pictures }] of Object.entries(views)) {
    printTimes(`${MESH}, 16 layers, 960×540, wind on, ${view} view`, times);
    for (const [name, data] of Object.entries(pictures)) {
      writeFileSync(`bench-results/shells-${view}-${name}.png`, Buffer.from(data, 'base64'));
    }
  }
  console.log('The pictures are in bench-results/.');
  const { whole, close } = views;
  return {
    ratio: whole.times.babylon / whole.times.pelage,
    closeUpRatio: close.times.babylon / close.times.pelage,
    classicRatio: whole.times.classic / whole.times.pelage,
    fullShadingRatio: whole.times.babylon / whole.times['pelage-full-shading'],
  };
}
