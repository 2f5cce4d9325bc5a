import { describe, expect, test } from 'vitest';
import { ATTRIBUTE_IDS } from '../../src/core/document/attributes';
import { createSphere } from '../../src/core/document/create';
import { TARGETS } from '../../src/core/document/export/targets';
import { cube, plane } from './meshes';
import { brightness, difference, opacity, SIZE, stageOf, weigh } from './stage';

const box = await stageOf(cube());
const sheet = await stageOf(plane());
const FRONT = { azimuth: 0, elevation: 0, distance: 2.2 };
const ABOVE = { azimuth: 0, elevation: 89, distance: 0.9 };
/** The plane edge on, so that only its fur shows. */
const EDGE_ON = { azimuth: 0, elevation: 2, distance: 2.2 };
const WHITE = { rootColor: '#ffffff', tipColor: '#ffffff' };
const BLACK_SKIN = { look: { skinColor: '#000000' } };

async function pictureOf(stage, viewpoint, base, rest) {
  stage.groom(base, rest);
  return stage.picture(viewpoint);
}

describe('the coat', () => {
  test('bald is bald', async () => {
    const skin = await pictureOf(box, FRONT, { density: 0 }, { settings: { mode: { kind: 'skin' } } });
    expect(difference(await pictureOf(box, FRONT, { density: 0, length: 1 }), skin)).toBeLessThan(0.05);
    expect(difference(await pictureOf(box, FRONT, { density: 1, length: 1 }), skin)).toBeGreaterThan(5);
  });

  test('fur casts no shadow in the view of bare skin', async () => {
    const volumes = [createSphere([0, 0, 0], 0.25, { values: { length: 1 } })];
    const settings = { mode: { kind: 'skin' } };
    const bare = await pictureOf(sheet, ABOVE, { length: 0 }, { settings });
    const underTuft = await pictureOf(sheet, ABOVE, { length: 0 }, { settings, volumes, maxLength: 0.5 });
    expect(difference(underTuft, bare)).toBeLessThan(0.05);
  });

  test('a small bald volume shows on a face with no vertex in it', async () => {
    const volumes = [createSphere([0, 0, 0], 0.25, { falloff: 0.2, values: { density: 0 } })];
    const pixels = await pictureOf(sheet, ABOVE, WHITE, { ...BLACK_SKIN, volumes });
    const row = (SIZE / 2) * SIZE;
    expect(brightness(pixels, (row + SIZE / 2) * 4)).toBeLessThan(0.2);
    expect(brightness(pixels, (row + 8) * 4)).toBeGreaterThan(0.5);
  });

  test('long is longer', async () => {
    const areas = [];
    for (const length of [0, 0.3, 0.6, 1]) {
      areas.push(weigh(await pictureOf(box, FRONT, { length }), opacity).total);
    }
    for (let i = 1; i < areas.length; i++) expect(areas[i]).toBeGreaterThan(areas[i - 1] * 1.03);
  });

  test("the cube's edges and corners are closed", async () => {
    const corner = { azimuth: 45, elevation: 35, distance: 2.4 };
    const skin = await pictureOf(box, corner, { density: 0 });
    const fur = await pictureOf(box, corner, WHITE, { look: { skinColor: '#00ff00' } });
    const covered = weigh(skin, (_, at) => Number(opacity(skin, at) === 1)).total;
    const open = (_, at) =>
      Number(opacity(skin, at) === 1 && (fur[at + 3] < 255 || fur[at + 1] > fur[at] + 25));
    expect(covered).toBeGreaterThan(2000);
    expect(weigh(fur, open).total).toBe(0);
  });

  test('hair leans the way that it is combed', async () => {
    for (const way of [-1, 1]) {
      const combed = { length: 1, inclination: 0.6, direction: [way, 0, 0] };
      expect(weigh(await pictureOf(sheet, EDGE_ON, combed), opacity).x * way).toBeGreaterThan(1);
    }
  });

  test("an engine's preview has one colour, and short fur for thin where it has no mask", async () => {
    const engine = TARGETS.warren.limits;
    const [settings, thin] = [
      { engine },
      { length: 1, density: 0.5, rootColor: '#000000', tipColor: '#ffffff' },
    ];
    const arrives = { length: 0.5, density: 1, rootColor: '#cccccc', tipColor: '#cccccc' };
    const wanted = await pictureOf(box, FRONT, arrives, { settings });
    expect(difference(await pictureOf(box, FRONT, thin, { settings }), wanted)).toBeLessThan(0.3);
    const masked = { engine: { ...engine, densityAsLength: false } };
    expect(difference(await pictureOf(box, FRONT, thin, { settings: masked }), wanted)).toBeGreaterThan(2);
  });

  test('the highlight follows the comb', async () => {
    // A highlight shows where hair lies square to the halfway vector: here, when it leans across the light.
    const shine = async (direction) => {
      const base = { direction, inclination: 0.9, rootColor: '#202020', tipColor: '#202020' };
      const settings = { keyAzimuth: 90, keyElevation: 10 };
      const totals = [];
      for (const sheen of [0, 1]) {
        const pixels = await pictureOf(sheet, ABOVE, base, { look: { sheen }, settings });
        totals.push(weigh(pixels, brightness).total / SIZE ** 2);
      }
      return totals[1] - totals[0];
    };
    const across = await shine([0, 0, 1]);
    expect(across).toBeGreaterThan(0.01);
    expect(across).toBeGreaterThan(3 * (await shine([1, 0, 0])));
  });

  const CHANGES = { direction: [-1, 0, 0], rootColor: '#0000ff', tipColor: '#0000ff', density: 0.2 };
  test.each(ATTRIBUTE_IDS)('%s changes the picture', async (id) => {
    const view = { azimuth: 20, elevation: 10, distance: 0.8 };
    const base = { inclination: 0.3, direction: [0, 1, 0] };
    const rest = { settings: { gravity: 1 } };
    const before = await pictureOf(box, view, base, rest);
    const after = await pictureOf(box, view, { ...base, [id]: CHANGES[id] ?? 1 }, rest);
    expect(difference(after, before)).toBeGreaterThan(1);
  });
});

describe('motion', () => {
  const wind = (azimuth) => ({ wind: { strength: 1, azimuth, gusts: 0 } });
  const lean = async () => weigh(await sheet.picture(EDGE_ON), opacity).x;

  test('fur leans with the wind, and comes to rest without it', async () => {
    const rest = await pictureOf(sheet, EDGE_ON, { length: 1 });
    sheet.run(1, wind(0));
    expect(await lean()).toBeGreaterThan(0.5);
    sheet.run(1, wind(180));
    expect(await lean()).toBeLessThan(-0.5);
    sheet.run(4);
    expect(difference(await sheet.picture(EDGE_ON), rest)).toBeLessThan(0.05);
  });

  test('stiff fur leans less', async () => {
    const leans = [];
    for (const stiffness of [0.1, 1]) {
      sheet.groom({ length: 1, stiffness });
      sheet.run(1, wind(0));
      leans.push(await lean());
    }
    expect(leans[0]).toBeGreaterThan(leans[1] * 1.5);
  });

  test('fur lags behind a model that speeds up', async () => {
    sheet.groom({ length: 1 });
    for (let frame = 1; frame <= 6; frame++) {
      sheet.scene.offset.set(0.01 * frame ** 2, 0, 0);
      sheet.run(1 / 30);
    }
    sheet.scene.offset.set(0, 0, 0);
    expect(await lean()).toBeLessThan(-0.3);
    sheet.run(1);
  });

  test('a push swings the fur the same at any frame rate', async () => {
    const pointer = { kind: 'comb', position: [0, 0, 0], direction: [1, 0, 0], radius: 1, strength: 1 };
    const rest = await pictureOf(sheet, EDGE_ON, { length: 1 });
    const pictures = [];
    for (const fps of [10, 60, 145]) {
      sheet.groom({ length: 1 });
      sheet.run(0.2, { pointer }, fps);
      pictures.push(await sheet.picture(EDGE_ON));
    }
    expect(difference(pictures[0], rest)).toBeGreaterThan(0.5);
    for (const picture of pictures) expect(difference(picture, pictures[0])).toBeLessThan(0.02);
  });
});
