import { expect, test } from 'vitest';
import { distance, vec3At } from '../../../src/core/base/vec3';
import { PoissonList } from '../../../src/core/geometry/scatter/poisson';
import { placeRoot, prepareScatter, scatterRandom } from '../../../src/core/geometry/scatter/scatter';

/** Three triangles with areas of 1, 3 and 2. */
const fan = {
  positions: Float64Array.of(0, 0, 0, 2, 0, 0, 0, 1, 0, -6, 0, 0, 0, -2, 0),
  triangles: Uint32Array.of(0, 1, 2, 0, 2, 3, 0, 4, 1),
};

test('roots fall by area, on the triangles that are used', () => {
  const { triangles } = scatterRandom(
    prepareScatter(fan, (triangle) => triangle < 2),
    1,
    0,
    20_000,
  );
  const shareOf = (triangle: number) => triangles.filter((each) => each === triangle).length / 20_000;
  expect(shareOf(0)).toBeCloseTo(0.25, 2);
  expect(shareOf(2)).toBe(0);
});

test('a list that is made in pieces is the same as one made whole', () => {
  const surface = prepareScatter(fan);
  expect(scatterRandom(surface, 4, 30, 50).weights).toEqual(
    scatterRandom(surface, 4, 0, 50).weights.slice(60),
  );
  const list = new PoissonList(surface, 4);
  list.run(0, 77);
  list.run(77, 200, 300);
  expect(list.run(0, 300)).toEqual(new PoissonList(surface, 4).run(0, 300));
});

test('each Poisson root keeps its gap from all before it', () => {
  const surface = prepareScatter(fan);
  const roots = new PoissonList(surface, 2).run(0, 400);
  const places = new Float32Array(400 * 3);
  for (let root = 0; root < 400; root++) {
    placeRoot(surface, roots, root, places);
    const gaps = Array.from({ length: root }, (_, other) =>
      distance(vec3At(places, root), vec3At(places, other)),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(0.6 * Math.sqrt(surface.area / (root + 1)));
  }
});
