import { readFileSync } from 'node:fs';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { fileFromBytes } from '../../src/io/input-file';
import { loadMesh } from '../../src/pipeline/load-mesh';
import { compressedCritter } from '../unit/reading/compressed';
import { expect, test } from './app';
import { groomFile, sample } from './models';

async function uvsOf(bytes: Uint8Array) {
  const { values, index } = (await loadMesh(fileFromBytes('a.obj', bytes))).mesh.uvs;
  return [...index].flatMap((uv) => [values[uv * 2], values[uv * 2 + 1]]);
}

test('every reader and decoder works in the worker, and unwraps as it does in Node', async ({ app }) => {
  await app.open(groomFile({}), {
    name: 'draco.glb',
    bytes: await compressedCritter(KHRDracoMeshCompression),
  });
  await expect(app.page.getByText('draco.glb').first()).toBeVisible();
  await expect(app.page.getByRole('alert')).toHaveCount(0);
  for (const file of [
    { name: 'meshopt.glb', bytes: await compressedCritter(EXTMeshoptCompression) },
    { name: 'critter.fbx', bytes: readFileSync('tests/fixtures/models/critter.fbx') },
  ]) {
    await app.open(file);
    await expect(app.page.getByText(file.name).first()).toBeVisible();
    await expect(app.page.getByRole('alert')).toHaveCount(0);
  }

  const bare = Buffer.from(readFileSync(sample('sphere.obj'), 'utf8').replace(/^vt .*\n/gm, ''));
  await app.open({ name: 'bare.obj', bytes: bare });
  const exported = await uvsOf((await app.exportZip())['bare.unwrapped.obj']);
  expect(exported).toEqual((await uvsOf(bare)).map((value) => expect.closeTo(value, 5)));
});
