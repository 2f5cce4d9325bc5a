// node bake.mjs MESH GROOM FOLDER
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { argv, stdout } from 'node:process';
import { bake, readGroom, readMesh, sampleField } from 'pelage';

const [meshPath, groomPath, folder] = argv.slice(2);
const { mesh } = await readMesh(await readFile(meshPath), meshPath);
const groom = readGroom(await readFile(groomPath), groomPath);

const [{ length }] = sampleField(groom, [{ position: [0, 1, 0] }]);
stdout.write(`Hair at (0, 1, 0) is ${(length * groom.maxLength).toFixed(3)} long.\n`);

const { files } = await bake(mesh, groom, { size: 512, preset: 'liltoon' });
for (const { path, bytes } of files) {
  await mkdir(dirname(join(folder, path)), { recursive: true });
  await writeFile(join(folder, path), bytes);
}
