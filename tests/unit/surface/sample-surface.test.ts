import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/core/base/hash';
import { add, distance, type Vec3 } from '../../../src/core/base/vec3';
import { buildMesh } from '../../../scripts/samples/build-mesh';
import { buildKdTree, cloudOf } from '../../../src/core/geometry/query/kd-tree';
import { sampleSurface } from '../../../src/core/geometry/scatter/sample-surface';
import { deformed } from '../samples/load';

// A unit square of one large triangle, one smaller and one tiny.
const square = buildMesh({
  positions: [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0.99, 0],
  faces: [
    [0, 1, 2],
    [0, 2, 4],
    [4, 2, 3],
  ],
});

test.each([0, 1e7])('samples are even by area and keep apart, %d from the origin', (far) => {
  const samples = sampleSurface(
    deformed(square, (point) => add(point, [far, far, far])),
    400,
  );
  const gaps = samples.flatMap((a, i) => samples.slice(0, i).map((b) => distance(a.position, b.position)));
  expect(samples).toHaveLength(400);
  expect(gaps.reduce((a, b) => Math.min(a, b))).toBeGreaterThan(0.5 / 20);
  expect(Math.abs(samples.filter(({ position }) => position[0] - far < 0.25).length - 100)).toBeLessThan(12);
  expect(samples.every(({ normal }) => normal[2] === 1)).toBe(true);
});

test('a seed picks one arrangement', () => {
  expect(sampleSurface(square, 20, 5)).toEqual(sampleSurface(square, 20, 5));
  expect(sampleSurface(square, 20, 5)).not.toEqual(sampleSurface(square, 20, 6));
});

test('a mesh with no area has no samples', () => {
  expect(
    sampleSurface(
      deformed(square, ([x]) => [x, 0, 0]),
      10,
    ),
  ).toEqual([]);
});

test.each([0, 3])('the point finder agrees with brute force, %d away from the cloud', (away) => {
  const random = seededRandom(3);
  const vector = (): Vec3 => [random(), random(), random()];
  const cloud = cloudOf(Array.from({ length: 300 }, () => ({ position: vector(), normal: vector() })));
  const tree = buildKdTree(cloud);
  for (let i = 0; i < 200; i++) {
    const [point, normal, cost] = [add(vector(), [away, 0, -away]), vector(), i % 2];
    const gaps = cloud.points.map((other, k) =>
      Math.hypot(distance(point, other), cost * distance(normal, cloud.normals[k])),
    );
    expect(tree.findNearest(point, normal, cost)).toBe(gaps.indexOf(Math.min(...gaps)));
  }
});
