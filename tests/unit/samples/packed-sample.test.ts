import { expect, test } from 'vitest';
import { SAMPLES } from '../../../src/core/document/samples';
import { platform, sampleFile } from '../files/page';

test('the packed sample is what its files give; if not, run `npm run samples`', async () => {
  const { model, grooms } = await platform.run('openFiles', [
    [SAMPLES[0].mesh, SAMPLES[0].groom].map(sampleFile),
  ]);
  const packed = await platform.fetchFirstSample(new AbortController().signal);
  const { normals } = model!.mesh;
  const { values } = packed.model.mesh.normals;
  expect(packed.model).toEqual({
    ...model,
    source: undefined,
    mesh: { ...model!.mesh, normals: { ...normals, values } },
  });
  expect(Math.max(...normals.values.map((value, i) => Math.abs(value - values[i])))).toBeLessThan(0.001);

  const [{ groom }] = grooms;
  const volumes = groom.volumes.map((volume) => ({ ...volume, id: expect.any(String) }));
  expect(packed.groom).toEqual({
    ...groom,
    madeOn: await platform.run('summariseShape', [model!.mesh]),
    volumes,
  });
  expect(new Set(packed.groom.volumes.map(({ id }) => id)).size).toBe(volumes.length);
});
