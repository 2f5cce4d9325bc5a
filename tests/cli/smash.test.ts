import { expect, test } from 'vitest';
import { groomFile, square, workspace } from './pelage';

/** A sheet over the square's left half. */
const roof = (z: number) => `v -1 -1 ${z}\nv 0.5 -1 ${z}\nv 0.5 2 ${z}\nv -1 2 ${z}\nf 1 2 3 4\n`;
const FILES = {
  'skin.obj': square(),
  'groom.json': groomFile({ base: { length: 1 }, volumes: [] }),
  'roof.obj': roof(0.03),
};
const STRANDS = 'strands skin.obj groom.json --count 400';

const pointsOf = (obj: Buffer) =>
  [...obj.toString().matchAll(/^v (.*)/gm)].map(([, numbers]) => numbers.split(' ').map(Number));

test('strands lie under a collider in their own order, and a library gives the same file again', () => {
  const { run, read, write, list } = workspace(FILES);
  run(`${STRANDS} --out bare.obj`);
  const smash = (out: string) => run(`${STRANDS} --out ${out} --collider roof.obj --library shelf`);
  expect(smash('first.obj').stderr).not.toMatch(/warning/);
  const [bare, smashed] = [pointsOf(read('bare.obj')), pointsOf(read('first.obj'))];
  const highestUnder = (points: number[][]) =>
    Math.max(...points.filter(([x]) => x < 0.5).map(([, , z]) => z));
  expect(highestUnder(bare)).toBeCloseTo(0.1);
  expect(highestUnder(smashed)).toBeLessThan(0.03);
  const kept = (_: unknown, i: number) => i % 9 === 0 || bare[i][0] > 0.75;
  expect(smashed.filter(kept)).toEqual(bare.filter(kept));

  smash('second.obj');
  expect(read('second.obj')).toEqual(read('first.obj'));
  write(`shelf/${list('shelf')[0]}`, 'rubbish');
  expect(smash('third.obj').stderr).toMatch(/\.smash was damaged, so it was computed again/);
  expect(read('third.obj')).toEqual(read('first.obj'));
  expect(list('shelf')).toHaveLength(1);
});

test('bad colliders get one message, and leave no file', () => {
  const { run, list } = workspace({ ...FILES, 'far.obj': roof(300), 'empty.obj': '' });
  for (const [flags, message] of [
    ['--collider empty.obj', /empty\.obj: the file is empty/],
    ['--collider roof.obj --share 0', /--share.*from 0\.01 to 1/],
  ] as const) {
    const { status, stderr } = run(`${STRANDS} --out hair.obj ${flags}`);
    expect([status, list().includes('hair.obj')]).toEqual([1, false]);
    expect(stderr).toMatch(message);
  }
  expect(run(`${STRANDS} --out hair.obj --collider far.obj`)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/warning: far lies far away/),
  });
});

test('a bake writes a mask for each collider, and tubes', () => {
  const { run, list, texel } = workspace(FILES);
  run('bake skin.obj groom.json --out maps --size 32 --maps length --collider roof.obj --tubes');
  expect(list('maps')).toContain('tubes.glb');
  expect([0.2, 0.9].map((u) => texel('maps/clearance.roof.png', u, 0.5))).toEqual([[65], [255]]);
});
