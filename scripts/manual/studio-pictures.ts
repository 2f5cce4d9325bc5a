// Renders the presets' thumbnails, and the pictures and clip of docs/fur.md and docs/animals.md.
// The clip needs ffmpeg.
//   npx tsx scripts/fur-pictures.ts [thumbnails] [hairstyles] [gallery] [close-up] [clip]
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { stageSpaceOf, toStage } from '../src/core/base/stage-space';
import type { Vec3 } from '../src/core/base/vec3';
import { DEFAULT_VALUES } from '../src/core/document/attributes';
import { HAIRSTYLES, type HairstyleId } from '../src/core/document/hairstyles';
import { findHumanHead } from '../src/core/edit/hair/find-human-head';
import { PRESETS } from '../src/core/edit/presets/presets';
import { idsOf } from '../src/core/document/tables';
import { measureBounds } from '../src/core/geometry/mesh/bounds';
import { readMesh } from '../src/index';
import { withPage } from './studio/open-page';
import { render } from './studio/render';
import type { Picture } from './studio/take-pictures';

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
const FPS = 12;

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
      // A gust, then still air, in which the coat swings back.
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
    const input = Buffer.concat(await render(page, ['public/samples/sphere.obj'], frames));
    const output = '-c:v libwebp_anim -quality 70 -loop 0 docs/images/fur-motion.webp';
    execFileSync('ffmpeg', `-v error -y -f image2pipe -framerate ${FPS} -i - ${output}`.split(' '), {
      input,
    });
  },
};

for (const folder of ['public/presets', 'docs/images']) mkdirSync(folder, { recursive: true });
await withPage(async (page) => {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(JOBS))
    await JOBS[name](page);
});
