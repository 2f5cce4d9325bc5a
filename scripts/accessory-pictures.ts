// Renders the pictures of docs/accessories.md. It needs ImageMagick.
//   npx tsx scripts/accessory-pictures.ts [short] [long] [views]
import { execFileSync } from 'node:child_process';
import type { Page } from '@playwright/test';
import { withPage } from './studio/open-page';
import { render } from './studio/render';
import type { Picture } from './studio/take-pictures';

const HATS = ['cap.glb', 'brimmed-hat.glb', 'headset.glb'];
const PORTRAIT = {
  width: 340,
  height: 380,
  samples: 6,
  distance: 1.42,
  azimuth: 30,
  elevation: 7,
  target: [0, 0.12, 0],
} as const;

const samples = (...names: string[]): string[] => names.map((name) => `public/samples/${name}`);

function saveRow(name: string, pictures: readonly Buffer[]): void {
  // One stream can hold several pictures only in ImageMagick's own format.
  const input = Buffer.concat(
    pictures.map((png) => execFileSync('convert', ['png:-', 'miff:-'], { input: png, maxBuffer: 1e8 })),
  );
  execFileSync('convert', ['miff:-', '+append', '-quality', '88', `docs/images/accessories-${name}.webp`], {
    input,
  });
}

const hairstyle =
  (name: string) =>
  async (page: Page): Promise<void> => {
    const pictures = [[], ...HATS.map((hat) => [hat])].map((wearing, i): Picture => ({
      ...PORTRAIT,
      azimuth: [30, 48, 25, -35][i],
      wearing,
      scene: { mode: { kind: 'strands' } },
    }));
    saveRow(name, await render(page, samples('head.obj', `${name}-hair.groom.json`, ...HATS), pictures));
  };

const JOBS: Record<string, (page: Page) => Promise<void>> = {
  short: hairstyle('short'),
  long: hairstyle('long'),
  async views(page) {
    const neck = {
      ...PORTRAIT,
      distance: 0.95,
      azimuth: 50,
      target: [0, 0.02, 0.14],
      wearing: ['collar.glb'],
    } as const;
    const tubes = { mode: { kind: 'tubes' } } as const;
    const fox = await render(page, samples('fox.obj', 'fox.groom.json', 'collar.glb'), [
      neck,
      { ...neck, scene: { mode: { kind: 'strands' } } },
    ]);
    const short = await render(page, samples('head.obj', 'short-hair.groom.json', 'headset.glb'), [
      { ...PORTRAIT, wearing: ['headset.glb'], scene: tubes },
    ]);
    const long = await render(page, samples('head.obj', 'long-hair.groom.json', 'cap.glb'), [
      { ...PORTRAIT, wearing: ['cap.glb'], scene: tubes },
    ]);
    saveRow('views', [...fox, ...short, ...long]);
  },
};

const asked = process.argv.slice(2);
await withPage(async (page) => {
  for (const name of asked.length > 0 ? asked : Object.keys(JOBS)) await JOBS[name](page);
});
