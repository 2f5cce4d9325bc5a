import { expect, it } from 'vitest';
import { growStrands, readGroom, readMesh, writeStrands } from '../../src/index';
import { findProperty, readAlembic } from '../unit/cache/read-alembic';
import { groomFile, square, workspace } from './pelage';

const EVEN = groomFile({ base: { length: 0.5 }, volumes: [] });

it('writes OBJ strands that stand on the mesh and have the length of the groom', () => {
  const { run, read } = workspace({ 'a.obj': square(3), 'g.json': EVEN });
  expect(run('strands a.obj g.json --out deep/hair.obj --count 200 --points 4').stderr).toContain(
    'Wrote 200 strands',
  );
  const lines = String(read('deep/hair.obj')).split('\n');
  const points = lines
    .filter((line) => line.startsWith('v '))
    .map((line) => line.split(' ').slice(1).map(Number));
  expect([points.length, lines.filter((line) => line.startsWith('l ')).length]).toEqual([800, 600]);
  for (let root = 0; root < 800; root += 4) {
    expect(Math.abs(points[root][0] - 3.5)).toBeLessThanOrEqual(0.5);
    expect(points[root][2]).toBeCloseTo(0, 6);
    expect(points[root + 3][2]).toBeCloseTo(0.05, 3);
  }
});

it('writes the same bytes on any number of threads', () => {
  const { run, read } = workspace({
    'a.obj': square(),
    'g.json': groomFile({ base: { clumping: 0.8 }, volumes: [] }),
  });
  for (const threads of [1, 3])
    expect(
      run(`strands a.obj g.json --out ${threads}.abc --count 120000 --threads ${threads}`).stderr,
    ).toContain('120,000 strands');
  expect(read('3.abc').equals(read('1.abc'))).toBe(true);
});

it('streams through the disk the same Alembic file that the library makes in memory', async () => {
  const { run, read, list } = workspace({ 'a.obj': square(), 'g.json': EVEN });
  expect(run('strands a.obj g.json --out a.abc --count 40000 --preset unreal').status).toBe(0);
  const [{ mesh }, groom] = [await readMesh(Buffer.from(square()), 'a.obj'), readGroom(EVEN, 'g.json')];
  const { bytes } = await writeStrands(mesh, groom, { format: 'abc', count: 40_000, preset: 'unreal' });
  expect(read('a.abc').equals(bytes)).toBe(true);
  expect(list()).toEqual(['a.abc', 'a.obj', 'g.json']);

  const guides = await writeStrands(mesh, groom, { format: 'abc', count: 1000, guidesOnly: true });
  const { coats, runs } = growStrands(mesh, groom, { count: 1000 });
  const [{ positions, origin }] = runs;
  const values = (name: string) =>
    findProperty(readAlembic(guides.bytes), `/groom/${coats[0]}`, name).samples[0].values;
  expect(values('groom_guide')).toEqual(Array(20).fill(1));
  expect(values('P')[3]).toBeCloseTo(positions[3] + origin[0], 6);
  await expect(writeStrands(mesh, groom, { format: 'fbx' as 'abc' })).rejects.toThrow(
    'one of abc, usda, obj',
  );
});

it('says why a bald groom gives no strands', () => {
  const { run, read } = workspace({ 'a.obj': square(), 'g.json': groomFile({ base: { density: 0 } }) });
  const { status, stderr } = run('strands a.obj g.json --out a.usda --count 100');
  expect([status, stderr]).toEqual([0, expect.stringContaining('no length or no density')]);
  expect(String(read('a.usda'))).not.toMatch(/BasisCurves|NaN/);
});

it('refuses bad input, and writes nothing', () => {
  const graph = { nodes: [{ id: 'fluff', kind: 'fluffer' }], links: [] };
  const { run, list } = workspace({ 'a.obj': square(), 'g.json': EVEN, 'bad.json': groomFile({ graph }) });
  for (const [line, cause] of [
    ['a.obj g.json --out new/a.fbx', 'must end in .abc, .usda, .obj'],
    ['a.obj g.json --out a.obj', 'would overwrite it'],
    ['a.obj g.json --out new/a.abc --count 99000000', 'from 1 to 10000000'],
    ['a.obj bad.json --out new/a.abc', 'fluff'],
  ]) {
    expect(run(`strands ${line}`)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  }
  expect(list()).toEqual(['a.obj', 'bad.json', 'g.json']);
});
