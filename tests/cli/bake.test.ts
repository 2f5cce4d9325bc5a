import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from 'fast-png';
import { expect, it } from 'vitest';
import { splitGlb } from '../unit/ship/shipped-glb';
import { groomFile, square, workspace } from './pelage';

const BAKE = 'bake a.obj g.json --out out --size 256';
const plain = () => workspace({ 'a.obj': square(), 'g.json': groomFile() });

it('bakes every map, quietly on standard output, and alike on any number of threads', () => {
  const { run, list, read, texel } = plain();
  expect(run(`${BAKE} --threads 3`)).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('100%'),
  });
  expect(list('out')).toEqual(
    expect.arrayContaining(['length.png', 'direction.png', 'groom.json', 'manifest.json']),
  );
  expect([texel('out/length.png', 0.1, 0.9), texel('out/length.png', 0.1, 0.1)]).toEqual([[255], [51]]);
  run('bake a.obj g.json --out single --size 256 --threads 1');
  expect(list('single').filter((name) => !read(`single/${name}`).equals(read(`out/${name}`)))).toEqual([]);
});

it('passes its flags on', () => {
  const { run, list, texel, write } = plain();
  write('g.json', groomFile({ channels: [{ name: 'wear', base: 1 }] }));
  const more =
    '--maps curl --pack M=1-length --vertex-colors wear --joint-weights --furry-glb --shells 2 --threads 2';
  expect(run(`${BAKE} --depth 16 --mode face --udim --preset liltoon ${more}`).status).toBe(0);
  expect(list('out').join(' ')).toBe(
    'FurColor.1001.png FurLengthMask.1001.png FurMask.1001.png FurNoiseMask.1001.png FurVector.1001.png ' +
      'M.1001.png README.txt curl.1001.png fur.glb groom.json ' +
      'joint-weights.glb joint-weights.json manifest.json vertex-colors.glb vertex-colors.obj',
  );
  expect(texel('out/FurLengthMask.1001.png', 0.9, 0.1)).toEqual([65535]);
});

it('gives a glTF back whole in the furry GLB', () => {
  const worm = readFileSync('tests/fixtures/models/worm.glb');
  const { run, read } = workspace({ 'a.glb': worm, 'g.json': groomFile() });
  expect(run('bake a.glb g.json --out out --size 256 --maps length --shells 3 --threads 1').status).toBe(0);
  const { nodes, skins, animations } = splitGlb(worm).json;
  const { json } = splitGlb(read('out/fur.glb'));
  expect(json).toMatchObject({ nodes, skins, animations });
  expect(json.meshes[0].primitives[1]).toMatchObject({ attributes: { JOINTS_0: expect.any(Number) } });
});

it('warns of stacked UVs, and unstacks them when asked', () => {
  const { run, list } = workspace({ 'a.obj': square() + square(2), 'g.json': groomFile() });
  expect(run(BAKE)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/warning: a\.obj: .*overlap/i),
  });
  expect(run(`${BAKE} --fresh-uvs`).stderr).not.toMatch(/overlap/i);
  expect(list('out')).toContain('a.unwrapped.obj');
});

it('bakes an imported map, and bakes the same again from its own export', () => {
  const half = encode({ width: 1, height: 1, channels: 1, data: Uint8Array.of(128) });
  const groom = groomFile({
    baseMaps: [{ attribute: 'density', image: 'density.png' }],
    base: { density: 0.5 },
  });
  const { run, texel } = workspace({ 'a.obj': square(), 'g.json': groom, 'density.png': half });
  run(BAKE);
  expect(run('bake a.obj out/groom.json --out out --size 64').status).toBe(0);
  expect(texel('out/density.png', 0.5, 0.5)).toEqual([64]);
  expect(run('bake a.obj g.json --out . --size 64').stderr).toContain('would overwrite it');
});

it('never overwrites the groom that it reads', () => {
  const { run, read } = workspace({ 'a.obj': square(), 'groom.json': groomFile() });
  expect(run('bake a.obj groom.json --out . --size 64').status).toBe(0);
  expect(read('groom.json').toString()).toBe(groomFile());
});

it('refits to a model in other units and axes, by the summary or by the old mesh', () => {
  const fox = readFileSync('public/samples/fox.obj', 'utf8');
  const turned = fox
    .replace(/^vn .*$/gm, 'vn 0 0 0')
    .replace(/^v (\S+) (\S+) (\S+)/gm, (_, x, y, z) => `v ${x * 100} ${z * -100} ${y * 100}`);
  const volumes = [{ shape: 'sphere', center: [0, 0.3, 0.15], radius: 0.2, values: { length: 1 } }];
  const { run, read } = workspace({ 'old.obj': fox, 'new.obj': turned, 'g.json': groomFile({ volumes }) });
  const bake = (inputs: string, out: string) => {
    const { stderr } = run(`bake ${inputs} --out ${out} --size 64 --maps length --threads 1`);
    return { stderr, texels: [...decode(read(`${out}/length.png`)).data] };
  };
  const original = bake('old.obj g.json', 'first').texels;
  const share = (texels: number[]) =>
    texels.filter((value, i) => Math.abs(value - original[i]) > 8).length / texels.length;

  const unfitted = bake('new.obj first/groom.json', 'second');
  expect(unfitted.stderr).toContain('Use --refit');
  expect(share(unfitted.texels)).toBeGreaterThan(0.1);
  const fitted = bake('new.obj first/groom.json --refit', 'third');
  expect(share(fitted.texels)).toBeLessThan(0.01);
  expect(fitted.stderr).toContain('give --mesh-up z');
  expect(share(bake('new.obj g.json --refit-from old.obj', 'fourth').texels)).toBeLessThan(0.01);
});

it.each([
  ['bake none.obj g.json --out out', /none\.obj: there is no such file/],
  ['bake broken.obj g.json --out out', /broken\.obj.*line 2/],
  ['bake a.obj typo.json --out out', /typo\.json, line 1: base\.lenght is not a known key/],
  ['bake a.obj mapped.json --out out', /mapped\.json: baseMaps\[0\]\.image/],
  ['bake a.obj g.json --out a.obj/out', /a\.obj is a file/],
  ['bake a.obj g.json', /--out/],
  [`${BAKE} --size 1e9`, /--size.*16 to 8192/],
  [`${BAKE} --preset unity`, /--preset.*liltoon/],
  [`${BAKE} --refit`, /g\.json.*--refit-from/],
  ['bake below.obj g.json --out out --udim --threads 2', /below\.obj: no UVs lie in a UDIM tile/],
  ['bkae a.obj g.json --out out', /Did you mean "bake"/],
])('refuses `%s` in one line, and writes nothing', (line, message) => {
  const { run, list } = workspace({
    'a.obj': square(),
    'broken.obj': 'v 0 0 0\nf 1 2 3\n',
    'below.obj': square().replaceAll('vt ', 'vt -'),
    'g.json': groomFile(),
    'typo.json': groomFile({ base: { lenght: 1 } }),
    'mapped.json': groomFile({ baseMaps: [{ attribute: 'length', image: 'gone.png' }] }),
  });
  const before = list();
  const { status, stdout, stderr } = run(line);
  expect([status, stdout, stderr.trim().split('\n')]).toEqual([1, '', [expect.stringMatching(message)]]);
  expect(list()).toEqual(before);
});

it('writes none of the files if one of them cannot be written', () => {
  const { run, list, cwd } = plain();
  mkdirSync(join(cwd, 'out/width.png'), { recursive: true });
  expect(run(BAKE).status).toBe(1);
  expect(list('out')).toEqual(['width.png']);
});

it('bakes again when the mesh changes, and outlives a bad save', async () => {
  const { start, write, texel } = plain();
  const printed = start(`${BAKE} --maps length --threads 1 --watch`);
  const round = (count: number) => expect.poll(() => printed.text.split('Watching').length - 1).toBe(count);
  await round(1);
  write('a.obj', 'v 0 0');
  await round(2);
  expect(printed.text).toContain('pelage: a.obj');
  expect(texel('out/length.png', 0.1, 0.9)).toEqual([255]);
  write('a.obj', square(5));
  await round(3);
  expect(texel('out/length.png', 0.1, 0.9)).toEqual([51]);
});
