// Makes everything in public/samples, and the packed copy of the first. The same code always gives the same files.
import { mkdir, writeFile } from 'node:fs/promises';
import { writeGroom } from '../../src/io/groom/write-groom';
import { fileFromBytes } from '../../src/io/input-file';
import { loadMesh } from '../../src/pipeline/load-mesh';
import { rigFox } from './fox-glb';
import { makeFoxGroom } from './fox-groom';
import { makeFoxes } from './fox-mesh';
import { makeHeadSamples } from './head-samples';
import { geometryOf, objText } from './obj-text';
import { packFiles } from './pack-files';
import { makePoncho } from './poncho';
import { makeShapesGroom, SHAPE_MESHES } from './shapes';
import { makeWolfSamples } from './wolf-samples';

const folder = new URL('../../public/samples/', import.meta.url);
const { triangles: fox, quads } = await makeFoxes();
const geometry = geometryOf(fox);

const { mesh: still } = await loadMesh(fileFromBytes('fox.obj', new TextEncoder().encode(objText(fox))));

const files = {
  'fox-rigged.glb': await rigFox(still),
  'poncho.glb': await makePoncho({ mesh: still, groom: makeFoxGroom(geometry), images: [] }),
  'fox.obj': objText(fox),
  'fox-quads.obj': objText(quads),
  'fox.groom.json': writeGroom(makeFoxGroom(geometry)),
  ...Object.fromEntries(
    Object.entries(SHAPE_MESHES).map(([name, group]) => [`${name}.obj`, objText([group])]),
  ),
  'shapes.groom.json': writeGroom(makeShapesGroom()),
  ...(await makeHeadSamples()),
  ...(await makeWolfSamples()),
};
await mkdir(folder, { recursive: true });
for (const [name, text] of Object.entries(files)) {
  await writeFile(new URL(name, folder), text);
  console.log(`${name}: ${Math.round(text.length / 1000)} kB`);
}
await writeFile(
  new URL('../../src/platform/first-sample.json', import.meta.url),
  await packFiles({ 'fox.obj': files['fox.obj'], 'fox.groom.json': files['fox.groom.json'] }),
);
