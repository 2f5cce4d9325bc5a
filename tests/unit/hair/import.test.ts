import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../src/core/base/hash';
import { isInputError } from '../../../src/core/base/input-error';
import { distance } from '../../../src/core/base/vec3';
import { pointsOf } from '../../../src/core/document/guides';
import { writeStrands } from '../../../src/index';
import { readCurves } from '../../../src/io/curves/read-curves';
import { readGroom } from '../../../src/io/groom/read-groom';
import { writeGroom } from '../../../src/io/groom/write-groom';
import { fileFromBytes } from '../../../src/io/input-file';
import { importHair } from '../../../src/pipeline/import-hair';
import { grow } from '../strands/grooms';
import { hairOf, objOf, tfxOf, usdaOf } from './curve-files';
import { bob, head, mesh } from './head';

const CURVES = bob.guides.filter((_, i) => i % 10 === 0).map(pointsOf);
const read = (name, bytes) => readCurves(fileFromBytes(name, bytes));
const imported = async (name, bytes, kind = 'hair') =>
  importHair({ mesh, up: 'y', metresPerUnit: 1 }, await read(name, bytes), kind);
const hairIn = ({ groom }) => grow(mesh, readGroom(writeGroom(groom), 'hair.json'), {});
const worstGap = (strands, curves) =>
  Math.max(
    ...strands.flatMap(({ points }, i) =>
      curves[i].map((point) => Math.min(...points.map((own) => distance(own, point)))),
    ),
  );

const FILES = {
  'lines.obj': objOf(CURVES),
  'segments.obj': objOf(CURVES, true),
  'a.tfx': tfxOf(CURVES),
  'a.hair': hairOf(CURVES),
  'a.usda': usdaOf(CURVES),
  'cr.usda': Buffer.from(String(usdaOf(CURVES)).replaceAll('\n', '\r')),
};
const finished = (await imported('a.hair', FILES['a.hair'])).groom;
for (const format of ['abc', 'usda'])
  FILES[`own.${format}`] = Buffer.from((await writeStrands(mesh, finished, { format })).bytes);

describe('finished hair', () => {
  it.each(Object.keys(FILES))('from %s comes back with its count, order and points', async (name) => {
    const strands = hairIn(await imported(name, FILES[name]));
    expect(strands.length).toBe(CURVES.length);
    expect(worstGap(strands, CURVES)).toBeLessThan(2e-5);
  });

  it('keeps the points of curves that have fewer than the rest', async () => {
    const uneven = CURVES.map((curve, i) => curve.filter((_, k) => k < 3 || k % (1 + (i % 3)) === 0));
    expect(worstGap(hairIn(await imported('a.obj', objOf(uneven))), uneven)).toBeLessThan(2e-5);
  });

  it.each(['a.hair', 'own.abc', 'own.usda'])('keeps the widths and colours of %s', async (name) => {
    const [{ widths, colors }] = hairIn(await imported(name, FILES[name]));
    expect(widths[0]).toBeCloseTo(0.0004, 6);
    expect(widths[3]).toBeCloseTo(0.0001, 6);
    expect(colors[5].map((value) => Number(value.toFixed(3)))).toEqual([1, 0.033, 0]);
  });

  it('keeps its groups as coats', async () => {
    const { groom } = await imported('a.usda', FILES['a.usda']);
    expect(groom.graph.nodes.filter(({ kind }) => kind === 'output').map(({ name }) => name)).toEqual([
      'Fringe',
      'Back',
    ]);
    expect(hairIn({ groom }).filter(({ coat }) => coat === 0)).toHaveLength(5);
  });
});

it('guides grow the count that is asked for, only where they stand', async () => {
  const left = bob.guides.map(pointsOf).filter(([root]) => root[0] > 0.02);
  const strands = grow(mesh, (await imported('a.obj', objOf(left), 'guides')).groom, { count: 3000 });
  expect(strands).toHaveLength(3000);
  expect(
    Math.max(...strands.map(({ points }) => Math.min(...left.map(([root]) => distance(root, points[0]))))),
  ).toBeLessThan(20 * head.mm);
});

describe('curves that do not fit', () => {
  it.each([
    ['scaled by 0.01', (curve) => curve.map((point) => point.map((x) => x * 100))],
    ['turned from Z up to Y up', (curve) => curve.map(([x, y, z]) => [x, -z, y])],
    ['reversed', (curve) => curve.toReversed()],
  ])('are offered %s', async (fix, spoil) => {
    const result = await imported('a.obj', objOf(CURVES.map(spoil)));
    expect(result.doubt).toContain(`They do if they are ${fix}`);
    expect(worstGap(hairIn(result), CURVES)).toBeLessThan(2e-5);
  });

  it('are converted unasked where the file states its unit and axis', async () => {
    const turned = CURVES.map((curve) => curve.map(([x, y, z]) => [x * 100, -z * 100, y * 100]));
    expect(
      (await imported('a.usda', usdaOf(turned, 'metersPerUnit = 0.01\nupAxis = "Z"'))).doubt,
    ).toBeUndefined();
  });
});

const spoilt = (change) => CURVES.with(2, change(CURVES[2]));
const moved = (curve) => curve.map(([x, y, z]) => [x + 0.77, y, z]);
it.each([
  ['a.obj', objOf(spoilt((curve) => curve.slice(0, 1))), /^a.obj, line \d+: this curve has one point/],
  ['a.obj', objOf(spoilt((curve) => curve.with(1, [NaN, 0, 0]))), /^a.obj, line 44: “NaN”/],
  ['a.obj', objOf(CURVES).subarray(0, -120), /^a.obj, line [\d,]+: .*cut short/],
  ['a.obj', objOf(spoilt(moved)), /^a.obj, curve 3: its root is far from the model/],
  ['a.obj', objOf(CURVES.map(moved)), /^a.obj: its roots are far from the model/],
  ['a.tfx', tfxOf(spoilt((curve) => curve.with(1, [NaN, 0, 0]))), /^a.tfx, curve 3: a position is NaN/],
  ['a.tfx', Buffer.from(tfxOf(CURVES)).fill(200, 4, 7), /^a.tfx: .*past the limit of 200,000/],
  ['a.usd', Buffer.from('PXR-USDC'), /^a.usd: this USD file is binary/],
  ...['a.tfx', 'a.hair', 'a.usda', 'own.abc'].map((name) => [
    name,
    FILES[name].subarray(0, -40),
    /cut short/,
  ]),
])('%s is refused with its cause: %#', (name, bytes, message) =>
  expect(imported(name, bytes)).rejects.toThrow(message),
);

it.each(Object.keys(FILES))('%s, damaged at random, opens or is refused by name', async (name) => {
  const random = seededRandom(name.length);
  let refused = 0;
  for (let round = 0; round < 120; round++) {
    const bytes = Buffer.from(FILES[name]).subarray(
      0,
      round % 8 ? undefined : Math.floor(random() * FILES[name].length),
    );
    // Headers are at the start, and Alembic's at the end.
    for (let i = 0; i < 3; i++)
      bytes[Math.floor((i % 2 ? random() ** 6 : 1 - random() ** 6) * bytes.length)] = random() * 256;
    await read(name, bytes).catch((error) => {
      expect(isInputError(error) && error.message.startsWith(name), error.stack).toBe(true);
      refused++;
    });
  }
  expect(refused).toBeGreaterThan(5);
});

it('a groom whose guides are damaged is refused at their line', () => {
  const text = writeGroom(finished).replace(/("offsets": ").{8}/, '$1');
  expect(() => readGroom(text, 'g.json')).toThrow(/^g.json, line \d+: guides.offsets is too short/);
});
