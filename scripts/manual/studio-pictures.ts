// Renders the presets' thumbnails, and the manual's pictures that show no panels. The clips need ImageMagick.
//   npx tsx scripts/manual/studio-pictures.ts [JOB...]
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { stageSpaceOf, toStage } from '../../src/core/base/stage-space';
import type { Vec3 } from '../../src/core/base/vec3';
import { DEFAULT_VALUES } from '../../src/core/document/attributes';
import { HAIRSTYLES, type HairstyleId } from '../../src/core/document/hairstyles';
import { DEFAULT_SCENE } from '../../src/core/document/scene';
import { findHumanHead } from '../../src/core/edit/hair/find-human-head';
import { PRESETS } from '../../src/core/edit/presets/presets';
import { idsOf } from '../../src/core/document/tables';
import { measureBounds } from '../../src/core/geometry/mesh/bounds';
import { readMesh } from '../../src/index';
import type { Take } from '../studio/film-clips';
import { callInPage, withPage } from '../studio/open-page';
import { encodeFiles, render } from '../studio/render';
import type { Picture } from '../studio/take-pictures';

const FOX = ['public/samples/fox.obj', 'public/samples/fox.groom.json'];
const GALLERY = idsOf(PRESETS).filter((id) => !['wet-otter', 'plush', 'grass'].includes(id));
const HEAD = 'public/samples/head.obj';
/** The azimuth, and in the head's millimetres, the height to look at and the distance. */
const HAIR_VIEWS: Record<HairstyleId, Vec3> = {
  ...{
    short: [30, 10, 560],
    bob: [25, 0, 600],
    long: [25, -40, 740],
    ponytail: [110, -30, 800],
    braid: [150, -60, 820],
  },
  ...{
    afro: [25, 35, 760],
    brows: [10, 10, 360],
    lashes: [25, 0, 330],
    stubble: [30, -55, 400],
    beard: [30, -50, 460],
  },
};
const LONG_HAIR = [HEAD, 'public/samples/long-hair.groom.json'];
const STRANDS = { mode: { kind: 'strands' } } as const;
const FPS = 12;

function saveClip(name: string, frames: readonly Buffer[]): void {
  // One stream can hold several pictures only in ImageMagick's own format.
  const input = Buffer.concat(
    frames.map((png) => execFileSync('convert', ['png:-', 'miff:-'], { input: png, maxBuffer: 1e8 })),
  );
  execFileSync(
    'convert',
    ['-delay', `1x${FPS}`, 'miff:-', '-loop', '0', '-quality', '66', `docs/images/${name}.webp`],
    { input },
  );
}

async function save(page: Page, files: readonly string[], pictures: Record<string, Picture>): Promise<void> {
  const taken = await render(page, files, Object.values(pictures), 'image/webp');
  Object.keys(pictures).forEach((path, i) => writeFileSync(path, taken[i]));
}

const eachPreset = (folder: string, picture: Picture, presets = idsOf(PRESETS)): Record<string, Picture> =>
  Object.fromEntries(presets.map((preset) => [`${folder}${preset}.webp`, { ...picture, preset }]));

const JOBS: Record<string, (page: Page) => Promise<void>> = {
  thumbnails: (page) =>
    save(
      page,
      ['public/samples/sphere.obj'],
      eachPreset('public/presets/', { width: 176, height: 176, samples: 5, distance: 1.3, elevation: 20 }),
    ),
  async hairstyles(page) {
    const { mesh } = await readMesh(readFileSync(HEAD), HEAD);
    const [head, space] = [findHumanHead(mesh, 'y'), stageSpaceOf(measureBounds(mesh))];
    const pictures = idsOf(HAIRSTYLES).map((id): [string, Picture] => {
      const [azimuth, height, distance] = HAIR_VIEWS[id];
      const view = {
        azimuth,
        elevation: 6,
        target: toStage(space, head.toMesh([0, height, 0])),
        distance: (distance * head.mm) / space.unit,
      };
      return [
        `public/presets/${id}.webp`,
        {
          ...view,
          width: 144,
          height: 144,
          samples: 3,
          hairstyle: id,
          groom: {
            maxLength: 1e-6,
            furless: mesh.parts
              .flatMap(({ names }) => names)
              .filter((name) => !['skin', 'scalp', 'fringe'].includes(name)),
            base: { ...DEFAULT_VALUES, density: 0 },
          },
          scene: { ground: false },
        },
      ];
    });
    // The sample's groom, with no hair, paints the eyes.
    await save(page, [HEAD, 'public/samples/short-hair.groom.json'], Object.fromEntries(pictures));
  },
  gallery: (page) =>
    save(
      page,
      ['public/samples/wolf.obj'],
      eachPreset(
        'docs/images/coat-',
        { width: 480, height: 360, samples: 5, azimuth: 52, distance: 1.22, target: [0, 0, 0.04] },
        GALLERY,
      ),
    ),
  'close-up': (page) =>
    save(page, FOX, {
      'docs/images/fur-close-up.webp': {
        width: 1000,
        height: 560,
        samples: 10,
        layers: 24,
        azimuth: 28,
        distance: 0.75,
        target: [0, 0.06, 0.15],
      },
    }),
  async clip(page) {
    const frames = Array.from({ length: FPS * 3 }, (_, frame): Picture => {
      // A gust, then still air, in which the fur swings back.
      const wind = { strength: frame < FPS * 1.8 ? 0.9 : 0, azimuth: 40, gusts: 1 };
      return {
        width: 400,
        height: 340,
        samples: 2,
        distance: 1.5,
        preset: 'lions-mane',
        scene: { wind },
        after: 1 / FPS,
      };
    });
    saveClip('fur-motion', await render(page, ['public/samples/sphere.obj'], frames));
  },
  async shake(page) {
    const take: Take = {
      clip: 'Shake',
      times: Array.from({ length: 2.5 * FPS }, (_, frame) => frame / FPS),
      ...{ width: 440, height: 400, samples: 2, distance: 1.5 },
      scene: { ...STRANDS, strands: { ...DEFAULT_SCENE.strands, percent: 25 } },
    };
    const files = encodeFiles(['public/samples/fox-rigged.glb', FOX[1]]);
    const frames = await callInPage<string[]>(page, '/scripts/studio/film-clips.ts', 'filmClips', files, [
      take,
    ]);
    saveClip(
      'animation',
      frames.map((frame) => Buffer.from(frame, 'base64')),
    );
  },
  async strands(page) {
    const fine = { scene: STRANDS, samples: 8, width: 560, height: 560 };
    await save(page, FOX, {
      'docs/images/strands-whole.webp': { ...fine, distance: 1.5, target: [0, 0.02, 0] },
    });
    await save(page, LONG_HAIR, {
      'docs/images/strands-head.webp': { ...fine, azimuth: 30, distance: 1.4, target: [0, 0.08, 0] },
    });
  },
  async hats(page) {
    const hats = { cap: 48, 'brimmed-hat': 25, headset: -35 };
    const portrait = {
      width: 340,
      height: 380,
      samples: 5,
      distance: 1.42,
      elevation: 7,
      target: [0, 0.12, 0],
      scene: STRANDS,
    } as const;
    await save(
      page,
      [...LONG_HAIR, ...Object.keys(hats).map((hat) => `public/samples/${hat}.glb`)],
      Object.fromEntries(
        Object.entries(hats).map(([hat, azimuth]) => [
          `docs/images/${hat}.webp`,
          { ...portrait, azimuth, wearing: [`${hat}.glb`] },
        ]),
      ),
    );
  },
};

for (const folder of ['public/presets', 'docs/images']) mkdirSync(folder, { recursive: true });
await withPage(async (page) => {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(JOBS))
    await JOBS[name](page);
});
