import { describe, expect, it } from 'vitest';
import { WOLF_EYE, WOLF_NOSE, swellHead } from '../../../scripts/samples/wolf-shape';
import { distance, reflect } from '../../../src/core/base/vec3';
import { listLandmarks } from '../../../src/core/document/anatomy';
import { createSphere } from '../../../src/core/document/create';
import { idsOf } from '../../../src/core/document/tables';
import { whiskersOf } from '../../../src/core/document/whiskers';
import { moveLandmark } from '../../../src/core/edit/anatomy/move-landmark';
import { applyPreset, followAnatomy, inModelColors } from '../../../src/core/edit/presets/apply-preset';
import { PELTS } from '../../../src/core/edit/presets/pelts';
import { starterGroom } from '../../../src/core/edit/presets/starter-groom';
import { sampleSurface } from '../../../src/core/geometry/scatter/sample-surface';
import { readGroom } from '../../../src/io/groom/read-groom';
import { writeGroom } from '../../../src/io/groom/write-groom';
import { findBody } from '../../../src/pipeline/find-body';
import { groomLike } from '../../../src/pipeline/groom-like';
import { deformed, evaluate, mean, sampleMesh } from '../samples/load';
import { grow } from '../strands/grooms';

const wolf = await sampleMesh('wolf.obj');
const nameless = { ...wolf, parts: wolf.parts.map((part) => ({ ...part, names: ['mesh'] })) };
const anatomy = findBody(wolf, 'y');
const dressed = (id) => applyPreset(starterGroom(wolf), id, wolf, 'y', anatomy);

/** Where the script that sculpts the wolf puts each part, and how far off a landmark may be. In metres. */
const TRUTH = {
  nose: [swellHead(WOLF_NOSE.center, 0.17), 0.025],
  leftEye: [swellHead(WOLF_EYE.center, 0.17), 0.03],
  rightEye: [reflect(swellHead(WOLF_EYE.center, 0.17), 0), 0.03],
  leftEarTip: [[0.085, 0.97, 0.535], 0.04],
  head: [[0, 0.81, 0.56], 0.05],
  tailTip: [[0, 0.31, -0.69], 0.05],
  leftHand: [[0.068, 0.02, 0.22], 0.07],
  rightFoot: [[-0.081, 0.02, -0.48], 0.07],
};

describe('the body is found', () => {
  it.each([
    ['as it is', wolf, 'y', 1, (point) => point],
    [
      'with no names, in centimetres, Z up and facing -X',
      nameless,
      'z',
      100,
      ([x, y, z]) => [-z * 100 + 30, -x * 100, y * 100],
    ],
  ])('%s', (_, mesh, up, scale, move) => {
    const { landmarks } = mesh === wolf ? anatomy : findBody(deformed(mesh, move), up);
    for (const [id, [place, slack]] of Object.entries(TRUTH))
      expect(distance(landmarks[id].center, move(place)) / scale, id).toBeLessThan(slack);
  });

  it.each(['sphere.obj', 'plane.obj', 'cube.obj', 'cone.obj'])(
    'but not in %s, which gets an even coat and a note',
    async (name) => {
      const { text, note } = groomLike(await sampleMesh(name), 'y', 'fox');
      expect(note).toContain('No head or legs');
      expect(readGroom(text, name).volumes.every(({ shape }) => shape === 'everywhere')).toBe(true);
    },
  );
});

describe('a preset', () => {
  const sites = sampleSurface(wolf, 6000);
  const within = (center, radius) => sites.filter(({ position }) => distance(position, center) < radius);
  const { nose, leftEye, leftHand, muzzle } = anatomy.landmarks;
  const flank = within([0.1, 0.6, 0], 0.06);
  const millimetres = (groom, at) => 1000 * groom.maxLength * mean(evaluate(groom, at).scalars('length'));

  it.each(idsOf(PELTS))(
    '%s leaves the eyes and nose bare, and is shorter on the face than on the flank',
    (id) => {
      const groom = dressed(id);
      const bare = [nose, leftEye].map(({ center }) => ({ position: center }));
      expect(evaluate(groom, bare).scalars('density')).toEqual([0, 0]);
      expect(millimetres(groom, within(muzzle.center, 0.05))).toBeLessThan(0.5 * millimetres(groom, flank));
    },
  );

  it('gives a wolf of real size the hair of a real wolf, lying toward the tail and down the legs', () => {
    const groom = dressed('wolf');
    expect(millimetres(groom, flank)).toBeGreaterThan(65);
    expect(millimetres(groom, flank)).toBeLessThan(100);
    expect(millimetres(groom, within(leftHand.center, 0.05))).toBeLessThan(15);
    expect(
      mean(
        evaluate(groom, flank)
          .vectors('direction')
          .map(([, , z]) => z),
      ),
    ).toBeLessThan(-0.6);
    expect(
      mean(
        evaluate(groom, within([0.07, 0.25, 0.2], 0.06))
          .vectors('direction')
          .map(([, y]) => y),
      ),
    ).toBeLessThan(-0.8);
  });

  it('gives a rat a pale belly, a bare tail, underfur, and whiskers that grow as strands', () => {
    const groom = dressed('rat');
    const lightAt = (at) => mean(evaluate(groom, at).vectors('tipColor').flat());
    const belly = within([0, 0.44, 0.1], 0.06);
    expect(lightAt(belly)).toBeGreaterThan(1.8 * lightAt(within([0, 0.72, 0], 0.06)));
    expect(Math.max(...evaluate(groom, within([0, 0.42, -0.655], 0.05)).scalars('density'))).toBe(0);

    const coats = [0, 1, 2].map((own) => grow(wolf, groom).filter(({ coat }) => coat === own));
    const [guard, under, whiskers] = coats.map((strands) => ({
      count: strands.length,
      length: mean(strands.map(({ points }) => distance(points[0], points.at(-1)))),
      width: mean(strands.map(({ widths }) => widths[0])),
    }));
    expect(under.length).toBeLessThan(guard.length);
    expect(under.width).toBeLessThan(guard.width);
    expect(whiskers.count).toBe(whiskersOf(groom).length);
    expect(whiskers.length).toBeGreaterThan(2 * guard.length);
  });

  it('is saved with its landmarks, bands and whiskers', () => {
    const groom = dressed('cat');
    const reopened = readGroom(writeGroom(groom), 'cat.json');
    expect(listLandmarks(reopened.anatomy.landmarks)).toEqual(
      expect.arrayContaining(listLandmarks(anatomy.landmarks)),
    );
    expect(reopened.look).toEqual(groom.look);
    expect(whiskersOf(reopened)).toEqual(whiskersOf(groom));
    expect(evaluate(reopened, sites).values).toEqual(evaluate(groom, sites).values);
  });

  it("can keep the model's colours, with the same lengths, also after a landmark moves", () => {
    const moved = moveLandmark(anatomy, 'leftEye', { ...leftEye, center: [0.06, 0.8, 0.56] });
    const [plain, kept] = [dressed('leopard'), inModelColors(dressed('leopard'))];
    const faceless = { ...plain, volumes: plain.volumes.filter(({ values }) => !values.skinDye) };
    expect(evaluate(kept, sites).scalars('length')).toEqual(evaluate(faceless, sites).scalars('length'));
    const colored = ({ volumes }) => volumes.filter(({ values }) => values.tipColor).length;
    expect(colored(followAnatomy(plain, moved))).toBeGreaterThan(3);
    expect(colored(followAnatomy(kept, moved))).toBe(0);
    expect([kept.look.modelColor, kept.look.bands, kept.base.tipColor]).toEqual([1, undefined, '#ffffff']);
  });

  it("follows a landmark and its twin, and leaves the artist's volumes alone", () => {
    const mine = createSphere([0, 0.7, 0], 0.1, { name: 'Left eye', values: { curl: 1 } });
    const before = dressed('fox');
    const center = [0.06, 0.8, 0.56];
    const moved = moveLandmark(anatomy, 'leftEye', { ...leftEye, center }, { axis: 'x', at: 0 });
    const after = followAnatomy({ ...before, volumes: [...before.volumes, mine] }, moved);
    const eyes = [center, reflect(center, 0), leftEye.center].map((position) => ({ position }));
    expect(evaluate(after, eyes).scalars('density')).toEqual([0, 0, 1]);
    expect(after.volumes.at(-1)).toBe(mine);
  });
});
