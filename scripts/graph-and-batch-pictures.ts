// Saves the pictures of docs/graph-editor.md and docs/batch.md.
//   npm run build && npx tsx scripts/graph-and-batch-pictures.ts [graph-editor] [batch-review]
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from '@playwright/test';
import { preview } from 'vite';
import { launchOptions } from './find-browser';

const JOB = {
  count: 30_000,
  variations: {
    hairstyles: ['long-hair.groom.json', 'short-hair.groom.json'],
    heads: ['head.obj'],
    accessories: ['cap.glb', 'brimmed-hat.glb', 'headset.glb'],
  },
  characters: [{ name: 'fox', mesh: 'fox-rigged.glb', groom: 'fox.groom.json' }],
  shots: [{ name: 'sh010', character: 'fox', clip: 'Walk', frames: [1, 6] }],
};

const folder = mkdtempSync(join(tmpdir(), 'pelage-pictures-'));
const server = await preview({
  logLevel: 'error',
  build: { outDir: 'dist/app' },
  preview: { host: '127.0.0.1', port: 0 },
});

const PICTURES: Readonly<Record<string, (page: Page) => Promise<void>>> = {
  async 'graph-editor'(page) {
    await page.goto(String(server.resolvedUrls?.local[0]));
    await page.getByRole('button', { name: 'Dismiss the hint' }).click();
    // Bare skin draws quickly, which spares a software renderer a frame of hair for each click.
    for (const key of ['8', '2', 'h']) await page.keyboard.press(key);
    await page.getByTestId('rf__node-locks').locator('.card-amount').click();
    await page.locator('.ramp').waitFor();
    await page.keyboard.press('0');
    await page.locator('[data-state=ready][data-refined=true]').waitFor();
  },
  async 'batch-review'(page) {
    cpSync('public/samples', folder, { recursive: true });
    writeFileSync(join(folder, 'job.json'), JSON.stringify(JOB));
    execFileSync(process.execPath, ['dist/node/cli.js', 'batch', join(folder, 'job.json')]);
    await page.setViewportSize({ width: 1300, height: 780 });
    await page.goto(pathToFileURL(join(folder, 'out/review.html')).href);
    await page.waitForFunction(() => [...document.images].every(({ naturalWidth }) => naturalWidth > 0));
  },
};

const browser = await chromium.launch(launchOptions());
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) {
    const page = await browser.newPage({
      viewport: { width: 1440, height: 860 },
      reducedMotion: 'reduce',
      serviceWorkers: 'block',
    });
    page.setDefaultTimeout(400_000);
    await PICTURES[name](page);
    await page.screenshot({ path: `docs/images/${name}.webp`, type: 'webp', quality: 82 });
    await page.close();
    console.log(`docs/images/${name}.webp`);
  }
} finally {
  await browser.close();
  await server.close();
  rmSync(folder, { recursive: true });
}
