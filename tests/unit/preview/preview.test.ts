import { describe, expect, test } from 'vitest';
import { applyPreset } from '../../../src/core/edit/presets/apply-preset';
import { PRESETS } from '../../../src/core/edit/presets/presets';
import { guessStance } from '../../../src/core/edit/stance';
import { createGroom, createSphere } from '../../../src/core/document/create';
import { idsOf } from '../../../src/core/document/tables';
import { distance, scale, vec3At } from '../../../src/core/base/vec3';
import { MAX_STRETCH } from '../../../src/core/shells/charts';
import { generateHairPatch, PATCH_LAYERS } from '../../../src/core/shells/hair-patch';
import { layOutMaps } from '../../../src/core/geometry/uv/map-layout';
import { preparePreview } from '../../../src/core/shells/prepare';
import { readGroom } from '../../../src/io/groom/read-groom';
import { writeGroom } from '../../../src/io/groom/write-groom';
import { LEVELS, QualityGovernor } from '../../../src/viewport/drawing/quality';
import { cube, plane } from '../../gpu/meshes';
import { deformed, mean, sampleMesh } from '../samples/load';

const shellMeshOf = async (mesh) => (await preparePreview(mesh, { size: 32, mode: 'texel' })).shellMesh;

describe('the hair patch', () => {
  const patch = generateHairPatch(1, 0.4);

  test('takes under 3 MB, and depends only on its seed', () => {
    expect(patch.byteLength).toBeLessThan(3e6);
    expect(Buffer.compare(generateHairPatch(1, 0.4), patch)).toBe(0);
    expect(Buffer.compare(generateHairPatch(2, 0.4), patch)).not.toBe(0);
  });

  test('thins from root to tip', () => {
    const size = patch.length / PATCH_LAYERS;
    const cover = [0, 5, 10, 15].map((layer) => mean(patch.subarray(layer * size, (layer + 1) * size)));
    expect(cover).toEqual(cover.toSorted((a, b) => b - a));
    expect(cover[3]).toBeLessThan(cover[0] / 10);
  });
});

describe('the surface under the shells', () => {
  test('gives hair one size, however the UVs are stretched', async () => {
    const stretched = deformed(await sampleMesh('sphere.obj'), ([x, y, z]) => [x * 4, y, z]);
    const { triangles, positions, pattern } = await shellMeshOf(stretched);
    const ratios = Array.from({ length: triangles.length / 3 }, (_, triangle) => {
      const [a, b] = vec3At(triangles, triangle);
      const flat = Math.hypot(pattern[a * 2] - pattern[b * 2], pattern[a * 2 + 1] - pattern[b * 2 + 1]);
      return flat / distance(vec3At(positions, a), vec3At(positions, b));
    });
    expect(Math.max(...ratios)).toBeLessThan(MAX_STRETCH * 1.01);
    expect(Math.min(...ratios)).toBeGreaterThan(0.99 / MAX_STRETCH);
  });

  test('shares one spring between the vertices at a hard edge', async () => {
    const { positions, springs, closed } = await shellMeshOf(cube());
    const places = new Set(Array.from(springs, (_, vertex) => String(vec3At(positions, vertex))));
    expect(closed).toBe(true);
    expect(springs.length).toBeGreaterThan(places.size);
    expect(new Set(springs).size).toBe(places.size);
  });

  test('keeps UDIM tiles apart in one map', () => {
    const mesh = plane(2);
    const values = Float32Array.from({ length: mesh.uvs.index.length * 2 }, (_, at) => {
      const tile = at % 2 === 0 ? mesh.partOf[Math.floor(at / 6)] : 0;
      return mesh.uvs.values[mesh.uvs.index[at >> 1] * 2 + (at % 2)] * 0.5 + tile;
    });
    const stackedWhenWrapped = values.map((value, at) => (at % 2 === 0 && value > 1 ? value - 0.23 : value));
    const { uvs } = layOutMaps({
      ...mesh,
      uvs: { values: stackedWhenWrapped, index: mesh.uvs.index.map((_, i) => i) },
    });
    uvs.index.forEach((value, corner) => {
      expect(Math.floor(uvs.values[value * 2] * 2)).toBe(mesh.partOf[Math.floor(corner / 3)]);
    });
  });
});

describe('coats', async () => {
  const fox = await sampleMesh('fox.obj');

  test.each(idsOf(PRESETS))('%s scales with the model, saves, and keeps the volumes of the artist', (id) => {
    const own = createGroom(1, { volumes: [createSphere([0, 0, 0], 1, { name: 'Mine' })] });
    const small = applyPreset(applyPreset(own, 'leopard', cube(), 'y'), id, cube(), 'y');
    const large = applyPreset(
      own,
      id,
      deformed(cube(), (point) => scale(point, 1000)),
      'y',
    );
    expect(large.maxLength / small.maxLength).toBeCloseTo(1000);
    const { volumes } = readGroom(new TextEncoder().encode(writeGroom(small)), 'coat.json');
    expect(volumes.map(({ layer, name }) => layer ?? name)).toEqual([
      ...PRESETS[id].markings.map(() => 'Pelt'),
      'Mine',
    ]);
  });

  test('lie from the head to the tail, whichever way the model faces', () => {
    expect(guessStance(fox, 'y').forward).toEqual([0, 0, 1]);
    expect(
      guessStance(
        deformed(fox, ([x, y, z]) => [-x, y, -z]),
        'y',
      ).forward,
    ).toEqual([0, 0, -1]);
    expect(
      guessStance(
        deformed(fox, ([x, y, z]) => [z, x, y]),
        'z',
      ).forward,
    ).toEqual([1, 0, 0]);
    expect(guessStance(plane(), 'y').forward).toEqual([0, 0, 1]);
  });
});

describe('adaptive quality', () => {
  const settle = (governor, costOfLowest) =>
    Array.from({ length: 300 }, () => {
      const cost = costOfLowest * 1.5 ** LEVELS.indexOf(governor.level);
      governor.record(cost);
      return cost;
    });

  test('drops within a few frames on a slow device, and returns on a fast one', () => {
    const governor = new QualityGovernor(7, 33);
    expect(Math.max(...settle(governor, 15).slice(6))).toBeLessThan(33 * 1.25);
    settle(governor, 0.1);
    expect(governor.level).toBe(LEVELS.at(-1));
  });

  test('ignores one slow frame', () => {
    const governor = new QualityGovernor(7, 33);
    for (const cost of [30, 900, 30]) governor.record(cost);
    expect(governor.level).toBe(LEVELS[7]);
  });
});
