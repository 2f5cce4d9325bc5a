import { describe, expect, it } from 'vitest';
import { add, distance, meanOf, scale, subtract, vec3At } from '../../../src/core/base/vec3';
import { createSphere } from '../../../src/core/document/create';
import { layerDynamics } from '../../../src/core/document/dynamics';
import { guideThrough, lengthOf, pointsOf } from '../../../src/core/document/guides';
import { HAIRSTYLES } from '../../../src/core/document/hairstyles';
import { idsOf } from '../../../src/core/document/tables';
import { nodesOfKind, setOnAll } from '../../../src/core/edit/hair/edit-hair-graph';
import { findHumanHead } from '../../../src/core/edit/hair/find-human-head';
import { crossesParting, partHair } from '../../../src/core/edit/hair/part-hair';
import { turnIntoGuides } from '../../../src/core/edit/hair/to-guides';
import { refitGroom } from '../../../src/core/edit/refit/refit-groom';
import { createMovingHair } from '../../../src/core/sim/hair/moving-hair';
import { generateStrands } from '../../../src/core/strands/generate';
import { valueOf } from '../../../src/core/strands/graph/nodes';
import { readGroom } from '../../../src/io/groom/read-groom';
import { writeGroom } from '../../../src/io/groom/write-groom';
import { growForExport } from '../../../src/pipeline/export/export-strands';
import { makeHairstyle } from '../../../src/pipeline/make-hairstyle';
import { deformed, mean, sampleGroom, sampleMesh } from '../samples/load';
import { sampleAccessory } from '../smash/scenes';
import { grow } from '../strands/grooms';
import { bob, DOWN, head, lengthAlong, mesh, skin } from './head';

const few = { count: 1500 };
const ponytail = makeHairstyle(mesh, 'y', 'ponytail');
const ring = valueOf(nodesOfKind(ponytail.graph, 'tie')[0], 'center');
const sideParting = [80, 60, 40, 20, 0, -20, -40].map((z) => head.cast([-25, 170, z], [-25, 0, z]));
const withSource = (groom, parameters) => ({
  ...groom,
  graph: setOnAll(groom.graph, nodesOfKind(groom.graph, 'guides'), parameters),
});

it('the head is found however the model is turned and scaled, and a plane has none', async () => {
  const move = ([x, y, z]) => [z * 100 + 40, x * 100, y * 100];
  const other = findHumanHead(deformed(mesh, move), 'z');
  for (const place of [
    [0, 0, 100],
    [70, 50, -30],
  ])
    expect(distance(other.toMesh(place), move(head.toMesh(place)))).toBeLessThan(0.5);
  const plane = await sampleMesh('plane.obj');
  expect(() => findHumanHead(plane, 'y')).toThrow('no upright head');
});

it.each(idsOf(HAIRSTYLES))('%s grows in its place, and is saved whole', (id) => {
  const groom = makeHairstyle(mesh, 'y', id);
  const strands = grow(mesh, groom, { ...few, points: 3 });
  const roots = strands.map(({ points }) => head.fromMesh(points[0]));
  const isInPlace = {
    Hair: ([, y, z]) => y > 40 || z < 75,
    Brows: ([, y, z]) => y > 5 && z > 40,
    Lashes: ([, y]) => Math.abs(y) < 15,
    Beard: ([, y]) => y < 0,
  };
  expect(roots.filter((root) => !isInPlace[HAIRSTYLES[id].groom](root))).toEqual([]);
  expect(strands.length).toBe(id === 'brows' || id === 'lashes' ? groom.guides.length : few.count);
  const { guides, partings, graph } = readGroom(writeGroom(groom), 'hair.json');
  expect([guides.map(pointsOf), partings, graph]).toEqual([
    groom.guides.map(pointsOf),
    groom.partings,
    groom.graph,
  ]);
});

it('the ears are kept bare, and the rest of the head is not', () => {
  const places = bob.volumes.find(({ name }) => name === 'Ears').points.map(head.fromMesh);
  for (const side of [-1, 1]) expect(places.filter(([x]) => x * side > 70).length).toBeGreaterThan(3);
  expect(places.filter(([x, y]) => Math.abs(x) < 60 || y > 30)).toEqual([]);
});

describe('hair between guides', () => {
  it('does not cross a parting that is drawn through it', () => {
    const parting = sideParting;
    const crossing = (groom) =>
      grow(mesh, groom, few).filter(({ points }) => crossesParting(guideThrough(points), parting, skin, 0.03))
        .length;
    const guides = partHair(bob.guides, parting, skin, DOWN);
    expect(crossing(bob)).toBeGreaterThan(100);
    expect(crossing({ ...bob, guides, partings: [parting] })).toBe(0);
    expect(
      Math.max(...guides.map((guide, i) => Math.abs(lengthOf(guide) / lengthOf(bob.guides[i]) - 1))),
    ).toBeLessThan(0.02);
  });

  it('keeps its fringe over the brow when a parting is drawn through that', () => {
    const { guides } = makeHairstyle(mesh, 'y', 'long');
    const overBrow = (all) =>
      all
        .map((guide) => head.fromMesh(pointsOf(guide).at(-1)))
        .filter(([, y, z]) => y > 0 && y < 45 && z > 60);
    expect(overBrow(guides).length).toBeGreaterThan(30);
    expect(overBrow(partHair(guides, sideParting, skin, DOWN)).length).toBeGreaterThan(
      0.9 * overBrow(guides).length,
    );
  });

  it('closes on the guides as Locks rises', () => {
    const tips = bob.guides.map((guide) => pointsOf(guide).at(-1));
    const plain = { ...bob, base: { ...bob.base, scraggle: 0, clumping: 0 } };
    const gapAt = (locks) =>
      mean(
        grow(mesh, withSource(plain, { locks })).map(({ points }) =>
          Math.min(...tips.map((tip) => distance(tip, points.at(-1)))),
        ),
      );
    expect(gapAt(1)).toBeLessThan(0.5 * gapAt(0));
  });

  it('takes its length and colour from the field, and may have 255 points', () => {
    const dyed = createSphere([0, 0, 0], 9, { falloff: 0, values: { length: 0.5, rootColor: '#ff0000' } });
    const [before, after] = [
      bob,
      withSource({ ...bob, volumes: [...bob.volumes, dyed] }, { points: 255 }),
    ].map((groom) => grow(mesh, groom));
    const total = (strands) => mean(strands.map(({ points }) => lengthAlong(points)));
    expect(total(after) / total(before)).toBeCloseTo(0.5, 1);
    expect([after[0].points.length, after[0].colors[0]]).toEqual([255, [1, 0, 0]]);
  });
});

describe('a tie', () => {
  it('takes every hair through its ring, and the tail hangs from there', () => {
    const strands = grow(mesh, ponytail);
    expect(
      Math.max(...strands.map(({ points }) => Math.min(...points.map((point) => distance(point, ring))))),
    ).toBeLessThan(28 * head.mm);
    const [across, drop] = subtract(meanOf(strands.map(({ points }) => points.at(-1))), ring);
    expect(Math.abs(across)).toBeLessThan(20 * head.mm);
    expect(drop).toBeLessThan(-220 * head.mm);
  });

  it('holds under the cap', async () => {
    const low = makeHairstyle(mesh, 'y', 'braid');
    const worn = { mesh, groom: low, images: [], accessories: [await sampleAccessory('cap.glb')] };
    const bare = [...generateStrands(worn, { count: 400 })];
    const [before, after] = [bare, [...growForExport([worn], { count: 400 }).grooms[0].runs]].map(
      ([run]) => run,
    );
    const moves = (point) =>
      Array.from(after.roots.ids, (id, i) =>
        distance(
          vec3At(after.positions, i * after.points + point),
          vec3At(before.positions, before.roots.ids.indexOf(id) * before.points + point),
        ),
      );
    expect(Math.max(...moves(5))).toBeGreaterThan(2 * head.mm);
    expect(mean(moves(after.points - 1))).toBeLessThan(6 * head.mm);
  });

  it('lets a parting show, unless it has no slack', () => {
    const parted = {
      ...ponytail,
      guides: partHair(ponytail.guides, sideParting, skin, DOWN),
      partings: [sideParting],
    };
    const opening = (slack) => {
      const graph = setOnAll(parted.graph, nodesOfKind(parted.graph, 'tie'), { slack });
      const beside = grow(mesh, { ...parted, graph }, few)
        .map(({ points }) => [points[0], points[2]].map(head.fromMesh))
        .filter(([[x, y, z]]) => Math.abs(x + 25) < 10 && y > 60 && z > 0);
      return mean(beside.map(([[from], [to]]) => (to - from) * Math.sign(from + 25)));
    };
    expect(opening(undefined)).toBeGreaterThan(15);
    expect(opening(0)).toBeLessThan(5);
  });

  it('holds while the head tilts, and the tail swings to hang straight', () => {
    const runs = [...generateStrands({ mesh, groom: ponytail, images: [] }, few)];
    const hair = createMovingHair(
      mesh,
      runs,
      layerDynamics({ furType: 'flowing', size: skin.unit, hairCollision: 0 }),
      { up: [0, 1, 0], diagonal: skin.unit, solids: [] },
    );
    const roll =
      (angle) =>
      ([x, y, z]) => [
        x * Math.cos(angle) - y * Math.sin(angle),
        x * Math.sin(angle) + y * Math.cos(angle),
        z,
      ];
    const poses = [0, 1, 2, 3, 4, 5].map((step) => deformed(mesh, roll(step / 10)).positions);
    for (let step = 0; step < 60; step++) hair.step(poses[Math.min(step, 5)], 1 / 20, step / 20);
    const [{ positions, points, origin, roots }] = hair.pose();
    const pointAt = (strand, point) => add(origin, vec3At(positions, strand * points + point));
    const all = [...roots.ids.keys()];
    const tilted = roll(0.5)(ring);
    expect(mean(all.map((strand) => distance(pointAt(strand, runs[0].held[strand]), tilted)))).toBeLessThan(
      18 * head.mm,
    );
    const [across, drop] = subtract(meanOf(all.map((strand) => pointAt(strand, points - 1))), tilted);
    expect(Math.abs(across / drop)).toBeLessThan(0.4 * Math.tan(0.5));
  });
});

it('a braid is three locks that cross from side to side', () => {
  const strands = grow(mesh, makeHairstyle(mesh, 'y', 'braid'));
  const crossings = strands.map(
    ({ points }) => points.slice(-30).filter(([x], i, tail) => i > 0 && x * tail[i - 1][0] < 0).length,
  );
  expect(mean(crossings)).toBeGreaterThan(2.5);
  expect(
    Math.max(...strands.flatMap(({ points }) => points.slice(-20).map(([x]) => Math.abs(x)))),
  ).toBeLessThan(32 * head.mm);
});

it('coils take up about half of the length', () => {
  const shares = grow(mesh, makeHairstyle(mesh, 'y', 'afro')).map(
    ({ points }) => distance(points[0], points.at(-1)) / lengthAlong(points),
  );
  expect(Math.abs(mean(shares) - 0.5)).toBeLessThan(0.12);
});

it('a procedural groom keeps its shape as guides', () => {
  const groom = sampleGroom('long-hair.groom.json');
  const guided = turnIntoGuides({ mesh, groom, images: [] });
  const [before, after] = [groom, guided].map((each) =>
    grow(mesh, each, { grown: 3000 }).filter(({ coat }) => coat === 0),
  );
  const tips = (strands) => meanOf(strands.map(({ points }) => points.at(-1)));
  expect(guided.guides.length).toBeGreaterThan(400);
  expect(distance(tips(before), tips(after))).toBeLessThan(15 * head.mm);
});

it('a refit carries guides and the tie to a larger head', () => {
  const move = (point) => add(scale(point, 100), [5, 0, 0]);
  const { fitted: groom } = refitGroom(ponytail, ponytail.madeOn, deformed(mesh, move));
  const carried = valueOf(nodesOfKind(groom.graph, 'tie')[0], 'center');
  expect(distance(carried, move(ring))).toBeLessThan(0.5);
  expect(
    Math.max(
      ...groom.guides.map((guide, i) =>
        distance(pointsOf(guide).at(-1), move(pointsOf(ponytail.guides[i]).at(-1))),
      ),
    ),
  ).toBeLessThan(1);
});
