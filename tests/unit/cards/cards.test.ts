import { readFileSync } from 'node:fs';
import { WebIO } from '@gltf-transform/core';
import { decode } from 'fast-png';
import { beforeAll, describe, expect, it } from 'vitest';
import { distance, dot, normalize, vec3At } from '../../../src/core/base/vec3';
import { buildCards } from '../../../src/core/cards/build-cards';
import { createGroom } from '../../../src/core/document/create';
import { graphOf } from '../../../src/core/document/graph/default-graph';
import { nodesOfKind, setOnAll } from '../../../src/core/edit/hair/edit-hair-graph';
import { measureBounds } from '../../../src/core/geometry/mesh/bounds';
import { areaNormal } from '../../../src/core/geometry/mesh/measure';
import { createHit, buildBvh } from '../../../src/core/geometry/query/bvh';
import { findClosest } from '../../../src/core/geometry/query/closest';
import { poseSkin } from '../../../src/core/geometry/rig/pose-skin';
import { samplePose } from '../../../src/core/geometry/rig/sample-pose';
import { cards, readGroom, readMesh, ship } from '../../../src/index';
import { createMatcher } from '../../../src/pipeline/cards/match';
import { sampleGrooms } from '../../../src/pipeline/cards/sample-grooms';
import { makeHairstyle } from '../../../src/pipeline/make-hairstyle';
import { shipPackage } from '../ship/unity-package';

const open = (name) => readMesh(readFileSync(`public/samples/${name}`), name, { keepSource: true });
const fileOf = ({ files }, path) => files.find((file) => file.path === path).bytes;
const small = { count: 3000, size: 256 };

describe('cards of a bob', () => {
  let mesh, groom, hair;
  beforeAll(async () => {
    ({ mesh } = await open('head.obj'));
    groom = makeHairstyle(mesh, 'y', 'bob');
    hair = sampleGrooms([{ mesh, groom, images: [] }], {});
  });

  it('fills a budget and never passes it, at any level', async () => {
    for (const [triangles, opaque] of [
      [2, false],
      [37, false],
      [701, false],
      [4, true],
      [333, true],
    ]) {
      const { levels } = await buildCards(hair, { triangles, opaque, size: 256, textures: 2 }, 3);
      levels.forEach((level, i) => expect(level.triangles.length / 3).toBeLessThanOrEqual(triangles >> i));
      expect(levels[0].triangles.length / 3).toBeGreaterThan(triangles * 0.9 - 4);
      expect(levels[0].positions.every(Number.isFinite)).toBe(true);
    }
  });

  it('matches the outline, hides the scalp, and faces out', async () => {
    const { levels, atlas } = await buildCards(hair, { triangles: 4000, size: 512 }, 1);
    const { outline, scalpShowing } = createMatcher(hair, 3)(levels[0], atlas);
    expect(outline).toBeGreaterThan(0.85);
    expect(scalpShowing).toBeLessThan(0.02);
    const [{ triangles, normals }, face] = [levels[0], new Float64Array(3)];
    const facing = triangles.filter((vertex, corner) => {
      areaNormal(levels[0], Math.floor(corner / 3), face);
      return dot(normalize([...face]), vec3At(normals, vertex)) > 0;
    });
    expect(facing.length / triangles.length).toBeGreaterThan(0.9);
  });

  it('makes the cards and flyaways that are asked for, or says why not', async () => {
    const make = (options) => buildCards(hair, { triangles: 300, size: 256, ...options }, 1);
    const [plain, stray] = [await make({ cards: 12, flyaways: 0 }), await make({ cards: 12, flyaways: 5 })];
    expect([plain.levels[0].roots.count, stray.levels[0].cards - plain.levels[0].cards]).toEqual([12, 5]);
    expect((await make({ cards: 5000 })).warnings).toEqual([
      expect.stringMatching(/not 5,000: 300 triangles/),
    ]);
  });

  it('closes each tuft, with its faces outward', async () => {
    const [{ triangles, positions }] = (
      await buildCards(hair, { triangles: 600, opaque: true, size: 256 }, 1)
    ).levels;
    const edges = new Set(
      Array.from(triangles, (vertex, i) => `${vertex} ${triangles[i - (i % 3) + ((i + 1) % 3)]}`),
    );
    expect(edges.size).toBe(triangles.length);
    expect([...edges].every((edge) => edges.has(edge.split(' ').reverse().join(' ')))).toBe(true);
    let volume = 0;
    for (let t = 0, face = new Float64Array(3); t < triangles.length / 3; t++) {
      areaNormal({ positions, triangles }, t, face);
      volume += dot([...face], vec3At(positions, triangles[t * 3]));
    }
    expect(volume).toBeGreaterThan(0);
  });

  it('writes the same bytes twice, with a dilated atlas, in the units of a model in centimetres', async () => {
    const options = { ...small, triangles: 500, meshUnit: 'cm' };
    const made = await cards(mesh, groom, options);
    const same = (await cards(mesh, groom, options)).files.map(({ bytes }, i) =>
      Buffer.compare(bytes, made.files[i].bytes),
    );
    expect(same).toEqual(Array(13).fill(0));
    const [material] = (await new WebIO().readBinary(fileOf(made, 'cards.glb'))).getRoot().listMaterials();
    const { data, channels } = decode(material.getBaseColorTexture().getImage());
    expect([channels, material.getAlphaMode()]).toEqual([4, 'MASK']);
    const clear = [...Array(256 * 128).keys()].filter((at) => at % 256 < 240 && data[at * 4 + 3] === 0);
    expect(clear.length).toBeGreaterThan(100);
    expect(clear.filter((at) => data[at * 4] === 0)).toEqual([]);
    const [own, head] = [(await readMesh(fileOf(made, 'cards.glb'), 'cards.glb')).mesh, mesh].map(
      measureBounds,
    );
    expect(own.max[1]).toBeGreaterThan(head.max[1]);
    expect(own.max[1] - head.max[1]).toBeLessThan(head.diagonal * 0.1);
  });

  it('refuses a bald groom, and a budget that is too small or no number', async () => {
    const bald = createGroom(0.1);
    await expect(
      cards(mesh, { ...bald, base: { ...bald.base, density: 0 } }, { triangles: 100 }),
    ).rejects.toThrow(/head.obj is bald/);
    await expect(cards(mesh, groom, { ...small, triangles: 1 })).rejects.toThrow(
      /1 triangle is too small for one card, which takes 2/,
    );
    await expect(cards(mesh, groom, { triangles: NaN })).rejects.toThrow(/triangles must be a whole number/);
  });

  it('ships hair with guides as cards, with no shells', async () => {
    const budget = mesh.partOf.length + 900;
    const shipped = await ship(
      mesh,
      { ...groom, graph: lighter(groom.graph) },
      { target: 'gltf', size: 256, triangles: budget },
    );
    const materials = (await new WebIO().readBinary(fileOf(shipped, 'head.glb'))).getRoot().listMaterials();
    expect(materials.filter((each) => each.getAlphaMode() === 'MASK').map((each) => each.getName())).toEqual([
      'Cards',
    ]);
    expect(budget - shipped.triangles).toBeLessThan(4);
    expect(shipped.triangles).toBeLessThanOrEqual(budget);
  });
});

const lighter = (graph) => setOnAll(graph, nodesOfKind(graph, 'distribute'), { count: 3000 });

describe('cards on a rig', () => {
  const posed = (mesh) =>
    poseSkin(
      mesh.rig,
      samplePose(
        mesh.rig,
        mesh.rig.clips.find(({ name }) => name === 'Walk'),
        0.25,
      ),
    );

  /** How far the added vertices stand from the fox's skin, as a share of the fox: at most, and how much a stride changes it. */
  function measureGaps(fox, whole, vertices) {
    const hit = createHit();
    const [rest, walking] = [
      [fox.positions, whole.positions],
      [posed(fox), posed(whole)],
    ].map(([skin, positions]) => {
      const bvh = buildBvh({ positions: skin, triangles: fox.triangles });
      return vertices.map(
        (vertex) => findClosest(bvh, ...vec3At(positions, vertex), Infinity, hit) && hit.distance,
      );
    });
    const [{ diagonal }, moved] = [measureBounds(fox), posed(whole)];
    return {
      farthest: Math.max(...rest) / diagonal,
      change: rest.reduce((sum, gap, i) => sum + Math.abs(gap - walking[i]), 0) / rest.length / diagonal,
      moved:
        Math.max(
          ...vertices.map((vertex) => distance(vec3At(moved, vertex), vec3At(whole.positions, vertex))),
        ) / diagonal,
    };
  }

  it('follow the skin: alone at every level, in a glTF, and as tufts in the FBX for Quest', async () => {
    const { mesh, source } = await open('fox-rigged.glb');
    const read = readGroom(readFileSync('public/samples/fox.groom.json', 'utf8'), 'fox.groom.json');
    const groom = { ...read, graph: lighter(graphOf(read)) };
    const options = { source, size: 256, triangles: mesh.partOf.length + 1000 };
    const alone = await cards(mesh, groom, { ...small, triangles: 2000 });
    const quest = await shipPackage([{ mesh, groom, images: [], ...source }], 'quest', 256, options);
    const models = [
      [fileOf(alone, 'cards.glb'), 'a.glb'],
      [fileOf(alone, 'cards.lod2.glb'), 'b.glb'],
      [
        fileOf(await ship(mesh, groom, { ...options, target: 'gltf', hair: 'cards' }), 'fox-rigged.glb'),
        'c.glb',
      ],
      [quest.model.bytes, 'd.fbx'],
    ];
    expect(quest.materials.Tufts.shader).toBe('VRChat/Mobile/Standard Lite');
    expect(quest.triangles).toBeLessThanOrEqual(options.triangles);
    for (const [bytes, name] of models) {
      const { mesh: whole } = await readMesh(bytes, name);
      const isHair = (t) =>
        /^(Cards|Tufts)$/.test(whole.materials[whole.parts[whole.partOf[t]].material].name);
      const vertices = [...new Set(whole.triangles.filter((_, corner) => isHair(Math.floor(corner / 3))))];
      const { farthest, change, moved } = measureGaps(mesh, whole, vertices);
      expect(vertices.length, name).toBeGreaterThan(200);
      expect(farthest, name).toBeLessThan(0.15);
      expect(change, name).toBeLessThan(0.002);
      expect(moved, name).toBeGreaterThan(0.01);
    }
  });
});
