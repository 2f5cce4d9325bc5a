import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../src/core/base/hash';
import { distance, dot, vec3At } from '../../../src/core/base/vec3';
import { bindBlended, createNearestBinder, Shortlist } from '../../../src/core/geometry/curves/bind-guides';
import { PointGrid } from '../../../src/core/geometry/query/point-grid';

const random = seededRandom(5);
const numbers = (count: number) => [...Array(count).keys()];
const cloud = (count: number, shift = 0) =>
  Float64Array.from({ length: count * 3 }, () => random() - 0.5 + shift);
const gapsFrom = (from: ArrayLike<number>, index: number, points: ArrayLike<number>) =>
  numbers(points.length / 3).map((point) => distance(vec3At(from, index), vec3At(points, point)));

// With three points there are eight buckets, so the cells of a search often share one.
describe.each([
  ['many points', 400, 0.12, 0],
  ['few points', 3, 0.6, 0],
  ['points far from the origin', 400, 0.12, 1e9],
])('a grid of %s agrees with brute force', (_, count, reach, shift) => {
  const [points, queries] = [cloud(count, shift), cloud(200, shift)];
  const grid = PointGrid.of(points, reach);
  const within = (query: number) =>
    gapsFrom(queries, query, points).flatMap((gap, i) => (gap < reach ? [i] : []));

  test('on the nearest', () => {
    for (const query of numbers(200)) {
      const gaps = gapsFrom(queries, query, points);
      const least = Math.min(...gaps);
      expect(grid.findNearest(queries, query)).toBe(least < reach ? gaps.indexOf(least) : -1);
      expect(Math.sqrt(grid.least)).toBeCloseTo(Math.min(least, reach), 12);
    }
  });

  test('on all within reach', () => {
    for (const query of numbers(200)) {
      expect([...grid.found.slice(0, grid.findWithin(queries, query)).sort()]).toEqual(within(query));
      const visited: number[] = [];
      grid.visitAround(queries, query, (point) => visited.push(point));
      expect(visited).toEqual(expect.arrayContaining(within(query)));
    }
  });
});

test('a grid holds only what was added since it was cleared', () => {
  const points = Float64Array.of(0, 0, 0, 0.1, 0, 0);
  const grid = PointGrid.of(points, 1);
  grid.clear();
  expect(grid.findNearest(points, 0)).toBe(-1);
  grid.add(1);
  expect(grid.findNearest(points, 0)).toBe(1);
});

test('of points equally near, a grid gives the one in the lowest cell, whichever cell the search starts in', () => {
  const points = Float64Array.of(0.5, 1, 1, -0.25, 1, 1, 1, 0.25, 1, 1, -0.5, 1);
  const grid = PointGrid.of(points, 1);
  expect(grid.findNearest(Float64Array.of(0.125, 1, 1), 0)).toBe(1);
  expect(grid.findNearest(Float64Array.of(1, -0.125, 1), 0)).toBe(3);
});

test('a shortlist is the start of the sorted list', () => {
  const costs = numbers(50).map(random);
  const list = new Shortlist(4);
  list.reset(Infinity);
  costs.forEach((cost, guide) => list.offer(guide, cost));
  expect([...list.guides]).toEqual(
    numbers(50)
      .sort((a, b) => costs[a] - costs[b])
      .slice(0, 4),
  );
});

describe('binding to guides', () => {
  const SPACING = 0.1;
  /** Roots on the two faces of a thin sheet, such as an ear. Even ones face up. */
  const ear = (count: number, width = 1) => ({
    places: Float32Array.from(
      numbers(count).flatMap((i) => [(random() - 0.5) * width, i % 2 ? 0 : 0.001, (random() - 0.5) * width]),
    ),
    normals: Float32Array.from(numbers(count).flatMap((i) => [0, i % 2 ? -1 : 1, 0])),
  });
  const [guides, roots] = [ear(300), ear(200)];

  test("gives the nearest on the root's own side, however far", () => {
    const spread = ear(200, 3);
    createNearestBinder(
      guides,
      SPACING,
    )(spread).forEach((guide, root) => {
      const costs = gapsFrom(spread.places, root, guides.places).map((gap, i) =>
        Math.hypot(gap, (i + root) % 2 ? SPACING : 0),
      );
      expect(guide).toBe(costs.indexOf(Math.min(...costs)));
    });
  });

  test.each([1, 3, 5])('blends the best %i, the nearer the more', (count) => {
    const binding = bindBlended(guides, SPACING, roots, count);
    for (const root of numbers(200)) {
      const costs = gapsFrom(roots.places, root, guides.places).map(
        (gap, i) => gap + (1 - dot(vec3At(roots.normals, root), vec3At(guides.normals, i))) * SPACING,
      );
      const own = (values: Uint32Array | Float32Array) => [
        ...values.subarray(root * count, (root + 1) * count),
      ];
      expect(own(binding.guides)).toEqual(
        numbers(300)
          .sort((a, b) => costs[a] - costs[b])
          .slice(0, count),
      );
      expect(own(binding.weights).reduce((a, b) => a + b)).toBeCloseTo(1, 6);
      expect(own(binding.weights)).toEqual(own(binding.weights).sort((a, b) => b - a));
    }
  });

  test('takes nothing from across a parting, or from out of reach', () => {
    const isParted = (root: number, guide: number) => roots.places[root * 3] * guides.places[guide * 3] < 0;
    const crossings = (parting?: typeof isParted) => {
      const binding = bindBlended(guides, SPACING, roots, 3, parting);
      return binding.weights.filter(
        (weight, i) => weight > 0 && isParted(Math.floor(i / 3), binding.guides[i]),
      ).length;
    };
    expect(crossings()).toBeGreaterThan(0);
    expect(crossings(isParted)).toBe(0);
    const far = { places: Float32Array.of(5, 0, 0), normals: Float32Array.of(0, 1, 0) };
    expect([...bindBlended(guides, SPACING, far, 3).weights]).toEqual([0, 0, 0]);
  });
});
