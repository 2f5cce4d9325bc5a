import { describe, expect, test } from 'vitest';
import { distance, type Vec3 } from '../../../src/core/base/vec3';
import { createSphere } from '../../../src/core/document/create';
import { NEW_GRAPH } from '../../../src/core/document/graph/default-graph';
import type { Graph } from '../../../src/core/document/graph/graph';
import type { Groom } from '../../../src/core/document/groom';
import { compileField } from '../../../src/core/field/compile';
import { compileRecipe } from '../../../src/core/strands/compile-recipe';
import { Census } from '../../../src/core/strands/count/census';
import { countStrands } from '../../../src/core/strands/count/count-strands';
import { generateStrands } from '../../../src/core/strands/generate';
import { addCoat } from '../../../src/core/strands/graph/build-graph';
import { planStrands } from '../../../src/core/strands/plan';
import { plane } from '../../gpu/meshes';
import { BROW_RADIUS, browsWith, exactly, graphWith, groomWith, grow } from './grooms';

const flat = plane();
const idsOf = (groom: Groom, options = {}): number[] => grow(flat, groom, options).map(({ id }) => id);
const countOf = (groom: Groom) => countStrands({ mesh: flat, groom, images: [] })[0];
const halves = (density: number, graph: Graph): Groom =>
  groomWith(
    { density: 0.75 },
    { graph, volumes: [createSphere([100, 0, 0], 100, { falloff: 0, values: { density } })] },
  );

describe('an exact count', () => {
  test('grows that many on brows, where the released meaning grows a few', () => {
    const strands = grow(flat, browsWith(exactly(2000)), {});
    expect(strands).toHaveLength(2000);
    expect(Math.max(...strands.map(({ points }) => distance(points[0], [0.3, 0, 0])))).toBeLessThan(
      BROW_RADIUS * 1.001,
    );
    expect(idsOf(browsWith(graphWith([], { count: 2000 }))).length).toBeLessThan(25);
    expect(idsOf(browsWith(exactly(50)), { count: 2000 })).toEqual(
      idsOf(browsWith(graphWith([], { count: 2000 }))),
    );
    expect(idsOf(browsWith(graphWith([])), { grown: 333 })).toHaveLength(333);
  });

  test.each(['random', 'poisson'])('is shared by density, and is met where ranks tie (%s)', (method) => {
    const strands = grow(flat, halves(0.25, exactly(4000, { method })), {});
    expect(strands).toHaveLength(4000);
    expect(strands.filter(({ points }) => points[0][0] > 0).length / 4000).toBeCloseTo(0.25, 1.4);
    for (let grown = 1; grown < 24; grown++)
      expect(idsOf(halves(0.25, exactly(1, { method })), { grown })).toHaveLength(grown);
  });

  test('allows for hair that has no length, or is cut away', () => {
    const volumes = [
      createSphere([0, 0, 0], 0.5, { values: { length: 0 } }),
      createSphere([1, 0, 1], 1, { falloff: 0, values: { curl: 1 } }),
    ];
    const cut = { id: 'cut', kind: 'cut', parameters: { amount: { value: 1, driver: 'curl' }, ragged: 0 } };
    expect(
      idsOf(groomWith({}, { volumes, graph: graphWith([cut], { count: 900, exact: true }) })),
    ).toHaveLength(900);
  });

  test('keeps its strands: under a density that changes everywhere, a higher count, and a local edit', () => {
    const full = grow(flat, groomWith({}, { graph: exactly(600) }), {});
    expect(full).toEqual(grow(flat, groomWith({}, { graph: graphWith([], { count: 600, points: 3 }) }), {}));
    expect(grow(flat, groomWith({ density: 0.01 }, { graph: exactly(600) }), {})).toEqual(full);
    const before = idsOf(halves(0.25, exactly(600)));
    expect(idsOf(halves(0.25, exactly(900)))).toEqual(expect.arrayContaining(before));
    expect(before).toEqual(expect.arrayContaining(idsOf(halves(0.25, exactly(600)), { guidesOnly: true })));
    expect(idsOf(halves(0.27, exactly(600))).filter((id) => !before.includes(id)).length).toBeLessThan(20);
  });

  test('grows none on a bald groom', () => {
    for (const base of [{ density: 0 }, { density: 1e-4 }, { length: 0 }]) {
      const groom = groomWith(base, { graph: NEW_GRAPH });
      expect(idsOf(groom)).toEqual([]);
      expect(countOf(groom)).toMatchObject({ grown: 0 });
      expect(countOf(groom).problem).toBeUndefined();
    }
    expect(idsOf(groomWith({}, { graph: NEW_GRAPH, furless: flat.parts[0].names }))).toEqual([]);
  });
});

describe('an exact count on a region that few roots would find', () => {
  const spots = (graph: Graph, radius: number, more = {}) =>
    groomWith(
      { density: 0 },
      {
        graph,
        volumes: [createSphere([0.3, 0, 0], radius, { falloff: 0, values: { density: 1 }, ...more })],
      },
    );
  const rootsOf = (groom: Groom, options = {}) => grow(flat, groom, options).map(({ points }) => points[0]);

  test.each([
    ['a patch', 0.02],
    ['a mole that no probe finds', 0.0002],
  ])('is met, evenly and out to the rim: %s', (_, radius) => {
    const groom = spots(exactly(8000), radius, { mirror: 'x', mirrorAt: -0.1 });
    const roots = rootsOf(groom);
    expect(roots).toHaveLength(8000);
    const counts = Array(16).fill(0);
    for (const [x, , z] of roots) {
      const ring = Math.floor((((Math.abs(x + 0.1) - 0.4) ** 2 + z ** 2) / radius ** 2) * 3.99);
      counts[ring * 4 + Number(x > 0) * 2 + Number(z > 0)]++;
    }
    // Sixteen areas that are equal, each within four standard deviations of its share.
    expect(counts.map((count) => Math.abs(count - 500) < 90)).toEqual(Array(16).fill(true));
  });

  test('keeps its roots for the proxies, and most of them when the region grows', () => {
    const groom = spots(exactly(8000), 0.02);
    const before = new Set(rootsOf(groom).map(String));
    const kept = (roots: Vec3[]) => roots.filter((root) => before.has(String(root))).length / roots.length;
    expect(kept(rootsOf(groom, { guidesOnly: true }))).toBe(1);
    expect(kept(rootsOf(spots(exactly(8000), 0.021)))).toBeGreaterThan(0.7);
    expect(countOf(groom)).toMatchObject({ grown: 8000, otherCount: 10_000_000 });
  });

  test('is refused, with the reason, where the hair is in fine specks all over', () => {
    const pixels = new Uint16Array(512 * 512 * 4);
    for (let i = 0; i < 512 * 512; i += 8) if ((i >> 9) % 8 === 0) pixels.fill(65535, i * 4, i * 4 + 4);
    const images = [
      { name: 'specks.png', bytes: new Uint8Array(), raster: { width: 512, height: 512, pixels } },
    ];
    const baseMaps = [{ attribute: 'density', image: 'specks.png' }] as const;
    const groom = groomWith({}, { graph: exactly(1_000_000), baseMaps });
    const groomed = { mesh: flat, groom, images };
    const message =
      /Distribute node, 1,000,000 strands are asked for, but the hair covers so little .* about 1[56]0,000 can grow/;
    expect(() => [...generateStrands(groomed)]).toThrow(message);
    expect(countStrands(groomed)[0].problem).toMatch(message);
  });
});

test('`grown` is shared among coats as they grow, and a bald coat takes none', () => {
  const graph = (['guard', 'whiskers'] as const).reduce(
    (before, coat) => addCoat(before, coat).graph,
    graphWith([], { count: 16_000 }),
  );
  const strands = grow(
    flat,
    groomWith({ density: 0.5 }, { graph, channels: [{ name: 'whiskers', base: 0 }] }),
    { grown: 1000 },
  );
  expect([0, 1, 2].map((coat) => strands.filter((strand) => strand.coat === coat).length)).toEqual([
    500, 500, 0,
  ]);
  expect(new Set(strands.map(({ id }) => id)).size).toBe(1000);
  expect(() => planStrands(groomWith(), { count: 5, grown: 5 })).toThrow(/not both/);
  expect(() => planStrands(groomWith(), { grown: 0.5 })).toThrow(/whole number/);
});

test('the count in the other meaning gives nearly the same roots', () => {
  const released = browsWith(graphWith([], { count: 200_000, points: 3 }));
  const before = new Set(idsOf(released));
  const { otherCount } = countOf(released);
  const after = idsOf(browsWith(exactly(otherCount)));
  expect(after.length / before.size).toBeCloseTo(1, 1);
  expect(after.filter((id) => before.has(id)).length / before.size).toBeGreaterThan(0.95);
  expect(countOf(browsWith(exactly(otherCount))).otherCount / 200_000).toBeCloseTo(1, 1);
});

test('a census that follows edits agrees with a fresh one', () => {
  const census = new Census();
  const graph = exactly(3000);
  const [a, b] = [
    createSphere([0, 0, 0], 0.5, { values: { density: 1 } }),
    createSphere([0.3, 0, 0], 0.4, { mirror: 'x', values: { density: 0.2 } }),
  ];
  const start = groomWith({ density: 0 }, { graph });
  const edits: Partial<Groom>[] = [
    { volumes: [a] },
    { volumes: [a, b] },
    { volumes: [b, a] },
    { volumes: [b] },
    { volumes: [b], base: { ...start.base, density: 0.5 } },
  ];
  for (const edit of edits) {
    const groom = { ...start, ...edit };
    const asked = [
      compileRecipe(planStrands(groom).branches[0], { groom, mesh: flat }),
      compileField(groom, flat.parts),
    ] as const;
    expect(census.take(...asked).cutoff).toBe(new Census().take(...asked).cutoff);
  }
});
