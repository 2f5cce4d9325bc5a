// Saves the pictures of the README and the manual that show the built app, or a page that it writes.
//   npm run build && npx tsx scripts/manual/app-pictures.ts [JOB...]
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from '@playwright/test';
import { preview } from 'vite';
import { launchOptions } from '../find-browser';
import { TUTORIAL_STEPS } from './tutorial-steps';

const BATCH = {
  count: 30_000,
  variations: {
    hairstyles: ['long-hair.groom.json', 'short-hair.groom.json'],
    heads: ['head.obj'],
    accessories: ['cap.glb', 'brimmed-hat.glb', 'headset.glb'],
  },
  characters: [{ name: 'fox', mesh: 'fox-rigged.glb', groom: 'fox.groom.json' }],
  shots: [{ name: 'sh010', character: 'fox', clip: 'Walk', frames: [1, 6] }],
};
const WINDOW = { width: 1280, height: 720 };

const folder = mkdtempSync(join(tmpdir(), 'pelage-pictures-'));
cpSync('public/samples', folder, { recursive: true });
const server = await preview({
  logLevel: 'error',
  build: { outDir: process.env.PELAGE_APP ?? 'dist/app' },
  preview: { host: '127.0.0.1', port: 0 },
});

const pelage = (line: string): unknown =>
  execFileSync(process.execPath, [resolve('dist/node/cli.js'), ...line.split(' ')], { cwd: folder });
const ready = (page: Page): Promise<void> => page.locator('[data-state=ready]').waitFor();

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.getByTestId('viewport').press(key);
}

async function command(page: Page, name: string): Promise<void> {
  await press(page, '/');
  await page.getByRole('searchbox').fill(name);
  await page.getByRole('menuitem').first().click();
  await page.waitForTimeout(1000);
  await ready(page);
}

/** Bare skin draws quickly, which spares a software renderer a frame of fur for each click. */
async function start(page: Page): Promise<void> {
  await page.goto(String(server.resolvedUrls?.local[0]));
  await page.getByRole('button', { name: 'Dismiss the hint' }).click();
  await press(page, '2');
}

async function save(page: Page, name: string): Promise<void> {
  await page.screenshot({ path: `docs/images/${name}.webp`, type: 'webp', quality: 84 });
  console.log(name);
}

/** The viewport alone, without its bars. */
async function saveModel(page: Page, name: string): Promise<void> {
  const style = '.viewport-overlay { display: none }';
  await page
    .getByTestId('viewport')
    .screenshot({ path: `docs/images/${name}.webp`, type: 'webp', quality: 88, style });
}

async function refine(page: Page, ...keys: string[]): Promise<void> {
  await press(page, ...keys);
  await page.getByTestId('viewport').blur();
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1000);
  await page.locator('[data-state=ready][data-refined=true]').waitFor();
}

async function saveRefined(page: Page, name: string, ...keys: string[]): Promise<void> {
  await refine(page, ...keys);
  await save(page, name);
}

const JOBS: Readonly<Record<string, (page: Page) => Promise<void>>> = {
  async animal(page) {
    await start(page);
    await command(page, 'Open the sample: Wolf');
    await saveRefined(page, 'editor', 'h', '5', '1');
    await saveModel(page, 'animal');
  },
  async hair(page) {
    await start(page);
    await command(page, 'Open the sample: Head, short');
    await command(page, 'Long preset');
    await refine(page, 'h', '0');
    await saveModel(page, 'hair');
    await saveRefined(page, 'cards', 'Shift+K');
  },
  async web(page) {
    pelage('ship wolf.obj wolf.groom.json --for three --out web');
    await page.setViewportSize({ width: 665, height: 616 });
    await page.goto(pathToFileURL(join(folder, 'web/index.html')).href);
    await page.waitForTimeout(20_000);
    await save(page, 'web-page');
  },
  async tutorial(page) {
    await start(page);
    for (const [name, step] of Object.entries(TUTORIAL_STEPS)) {
      await press(page, '2');
      await step(page);
      await saveRefined(page, `tutorial-${name}`, ...(name === 'maps' ? [] : ['1']));
    }
  },
  async graph(page) {
    await page.setViewportSize({ ...WINDOW, height: 820 });
    await start(page);
    await command(page, 'Graph');
    await press(page, '2');
    await page.getByTestId('rf__node-locks').locator('.card-amount').click();
    await page.locator('.ramp').waitFor();
    await saveRefined(page, 'graph-editor', 'h', '0');
  },
  async cloth(page) {
    await start(page);
    await command(page, 'Open the sample: Fox cub, animated');
    await command(page, 'Try on: Poncho');
    await page.getByText(/stretched by at most/).waitFor();
    await saveRefined(page, 'cloth', 'h', '1');
  },
  async batch(page) {
    writeFileSync(join(folder, 'job.json'), JSON.stringify(BATCH));
    pelage('batch job.json');
    await page.goto(pathToFileURL(join(folder, 'out/review.html')).href);
    await page.waitForFunction(() => [...document.images].every(({ naturalWidth }) => naturalWidth > 0));
    await save(page, 'batch-review');
  },
};

const browser = await chromium.launch(launchOptions());
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(JOBS)) {
    const page = await browser.newPage({
      viewport: WINDOW,
      reducedMotion: 'reduce',
      serviceWorkers: 'block',
    });
    page.setDefaultTimeout(240_000);
    await JOBS[name](page);
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
  rmSync(folder, { recursive: true });
}
