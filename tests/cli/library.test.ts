import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import * as library from '../../src/index';
import { groomFile, square, workspace } from './pelage';

it('runs the example against the built package', () => {
  const { cwd, texel } = workspace({ 'a.obj': square(), 'g.json': groomFile() });
  const printed = execFileSync(
    process.execPath,
    [resolve('docs/examples/bake.mjs'), 'a.obj', 'g.json', 'out'],
    { cwd },
  );
  expect(String(printed)).toBe('Hair at (0, 1, 0) is 0.100 long.\n');
  expect(texel('out/FurLengthMask.png', 0.1, 0.9)).toEqual([255]);
});

it('exports exactly what its page lists', () => {
  expect(Object.keys(library).sort()).toEqual([
    'InputError',
    'bake',
    'growStrands',
    'readGroom',
    'readMesh',
    'sampleField',
    'writeGroom',
    'writeStrands',
  ]);
});

it('samples parts, colours and channels', () => {
  const more = { furless: ['eyes'], base: { tipColor: '#102030' }, channels: [{ name: 'wear', base: 0.25 }] };
  const groom = library.readGroom(groomFile(more), 'g.json');
  expect(
    library.sampleField(groom, [{ position: [0, 1, 0] }, { position: [0, 1, 0], part: 'eyes' }]),
  ).toMatchObject([
    { length: 1, tipColor: '#102030', direction: [0, -1, 0], channels: { wear: 0.25 } },
    { length: 0, density: 0 },
  ]);
});

it('asks the caller for the files that a model names, and throws InputError on bad input', async () => {
  const findFile = (name: string) => (name === 'a.mtl' ? Buffer.from('newmtl fur\nKd 1 0 0\n') : undefined);
  const { mesh, warnings } = await library.readMesh(
    Buffer.from(`mtllib a.mtl\nusemtl fur\n${square()}`),
    'a.obj',
    { findFile },
  );
  expect([mesh.materials[0].name, mesh.materials[0].color?.[1], warnings]).toEqual(['fur', 0, []]);
  await expect(library.readMesh(Buffer.from('v 0 0 0'), 'a.obj')).rejects.toBeInstanceOf(library.InputError);
});
