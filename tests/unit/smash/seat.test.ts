import { describe, expect, test } from 'vitest';
import { distance, ORIGIN, scale, subtract, type Vec3 } from '../../../src/core/base/vec3';
import { createAccessory } from '../../../src/core/document/accessory';
import { fileBounds, placeAccessory } from '../../../src/core/document/placement';
import { seatAccessory } from '../../../src/core/edit/seat-accessory';
import { measureBounds } from '../../../src/core/geometry/mesh/bounds';
import { checkFit } from '../../../src/core/sim/smash/check-fit';
import { fitHat } from '../../../src/pipeline/fit-hat';
import { asParts, ball } from '../cloth/shapes';
import { deformed, sampleMesh } from '../samples/load';
import { domeMesh } from './dome';

/** It stands on the origin, 1.75 tall, and its head is ahead of its middle. */
const figure = asParts({ body: ball([0, 0.7, 0], 0.7), head: ball([0, 1.55, 0.3], 0.2) });
const yUp = { mesh: figure, up: 'y', metresPerUnit: 1 } as const;
const zUp = {
  mesh: deformed(figure, ([x, y, z]) => [x * 100, -z * 100, y * 100]),
  up: 'z',
  metresPerUnit: 0.01,
} as const;

describe('a hat that was modelled at the origin', () => {
  test.each([
    ['in the same units', domeMesh(ORIGIN, 0.24), yUp, 1, [0, 1.75, 0.3]],
    ['in centimetres', domeMesh(ORIGIN, 24), yUp, 0.01, [0, 1.75, 0.3]],
    [
      'Y up and in metres, on a Z-up model in centimetres',
      { ...domeMesh(ORIGIN, 0.24), up: 'y', metresPerUnit: 1 },
      zUp,
      100,
      [0, -30, 175],
    ],
  ] as const)('%s keeps its real size, and rests on the head', (_, hat, model, factor, top) => {
    const worn = createAccessory(hat, seatAccessory(hat, model));
    const metre = 1 / model.metresPerUnit;
    expect(worn.scale).toEqual([factor, factor, factor]);
    const { center, max } = measureBounds(placeAccessory(worn));
    const axis = model.up === 'y' ? 1 : 2;
    expect(distance(center.with(axis, max[axis]) as Vec3, top)).toBeLessThan(0.04 * metre);
    expect(checkFit(model.mesh, worn, 0.001 * metre)).toBeUndefined();
  });

  test("goes on the cub's head, at its own size", async () => {
    const [mesh, cap] = await Promise.all(['fox.obj', 'cap.glb'].map(sampleMesh));
    const size = 0.15 / fileBounds(cap).diagonal;
    const hat = deformed(cap, (point) => scale(subtract(point, fileBounds(cap).center), size));
    const { center, scale: factors } = seatAccessory(hat, { ...yUp, mesh });
    const { max, center: middle } = fileBounds(mesh);
    expect(factors).toEqual([1, 1, 1]);
    expect(Math.abs(center[0])).toBeLessThan(0.02);
    expect(center[1]).toBeGreaterThan(max[1] * 0.8);
    expect(center[2]).toBeGreaterThan(middle[2] + 0.05);
  });
});

test.each([
  ['fox.obj', 'collar.glb'],
  ['fox.obj', 'poncho.glb'],
  ['head.obj', 'cap.glb'],
  ['head.obj', 'headset.glb'],
])('on %s, %s in other units goes back where it was modelled', async (...names) => {
  const [mesh, own] = await Promise.all(names.map(sampleMesh));
  const { center, scale: factors } = seatAccessory(
    deformed(own, (point) => scale(point, 100)),
    { ...yUp, mesh },
  );
  expect(factors).toEqual([0.01, 0.01, 0.01]);
  expect(distance(center, fileBounds(own).center)).toBeLessThan(1e-9);
});

test('the place of a cut is given to the size of the model, without rounding noise', async () => {
  const cube = await sampleMesh('cube.obj');
  const post = deformed(cube, ([x, y, z]) => [x < 0 ? -2.17e-19 : 0.01, 3 * y, z < 0 ? -2.17e-19 : 0.01]);
  expect(checkFit(cube, createAccessory(post), 0.001)?.message).toMatch(
    /near (-?\d(\.\d{1,3})?(, )?){3}\. Move/,
  );
});

test('a hat goes from the sample head to a wider one that is Z up and in centimetres', async () => {
  const [head, cap] = await Promise.all(['head.obj', 'cap.glb'].map(sampleMesh));
  const move = ([x, y, z]) => [x * 110 + 30, -z * 100, y * 100];
  const placement = fitHat(cap, head, { mesh: deformed(head, move), up: 'z' });
  const [got, wanted] = [placeAccessory(createAccessory(cap, placement)), deformed(cap, move)].map(
    measureBounds,
  );
  for (const corner of ['min', 'max'])
    expect(distance(got[corner], wanted[corner])).toBeLessThan(0.03 * wanted.diagonal);
  expect(fitHat(cap, head, { mesh: await sampleMesh('plane.obj'), up: 'y' })).toBeUndefined();
});

test('a hat that is lost inside the model is reported', () => {
  expect(checkFit(figure, createAccessory(domeMesh([0, 0.7, 0], 0.2)), 1)).toMatchObject({
    kind: 'away',
    message: expect.stringContaining('inside the model'),
  });
});
