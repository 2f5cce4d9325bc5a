// Saves the pictures of docs/cloth.md from the built app.
//   npm run build && npx tsx scripts/cloth-pictures.ts [PICTURE...]
import { chromium, type Page } from '@playwright/test';
import { preview } from 'vite';
import { launchOptions } from './find-browser';

const PATIENCE = 300_000;
const CLOSE_UP = { x: 320, y: 100, width: 640, height: 500 };

const ready = (page: Page): Promise<void> => page.locator('[data-state=ready]').waitFor();
const toggle = (page: Page, label: string): Promise<void> => page.getByText(label, { exact: true }).click();

/** Each starts from the poncho as the sample has it, and the function that it returns goes back there. */
const PICTURES: Readonly<Record<string, (page: Page) => Promise<() => Promise<void>>>> = {
  async cloth(page) {
    await page.keyboard.press('1');
    return () => page.keyboard.press('2');
  },
  async 'cloth-volume'(page) {
    await toggle(page, 'Show the hair volume');
    return () => toggle(page, 'Show the hair volume');
  },
  async 'cloth-yarn'(page) {
    await page.getByRole('radio', { name: 'Yarn' }).click();
    await page.getByTestId('viewport').focus();
    for (const key of ['f', 'Escape', '1']) await page.keyboard.press(key);
    return async () => {
      for (const key of ['2', 'Control+z', 'f']) await page.keyboard.press(key);
    };
  },
  async 'shot-checks'(page) {
    await page.keyboard.press('9');
    await page.getByRole('radio', { name: 'Shake' }).click();
    await page.getByRole('slider', { name: 'Playhead' }).fill('17');
    await page.getByRole('button', { name: 'Shot checks' }).click();
    await page.getByText(/\d findings?$/).waitFor();
    await page.getByTestId('viewport').focus();
    await page.keyboard.press('1');
    return () => page.keyboard.press('7');
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES);
const server = await preview({
  logLevel: 'error',
  build: { outDir: 'dist/app' },
  preview: { host: '127.0.0.1', port: 0 },
});
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 720 },
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
  });
  page.setDefaultTimeout(PATIENCE);
  page.on('pageerror', (error) => console.error(error));
  page.on('console', (message) => message.type() === 'error' && console.error(message.text()));
  await page.goto(String(server.resolvedUrls?.local[0]));
  await page.getByRole('button', { name: /^Dismiss/ }).click();
  // Bare skin draws quickly, which spares a software renderer a frame of fur for each click.
  await page.keyboard.press('2');
  await page.getByRole('button', { name: 'Samples', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Poncho' }).click();
  await page.getByText(/stretched by at most/).waitFor();
  for (const name of wanted) {
    const undo = await PICTURES[name](page);
    await page.mouse.move(0, 0);
    await ready(page);
    await page.locator('[data-refined=true]').waitFor();
    const path = `docs/images/${name}.webp`;
    await page.screenshot({
      path,
      type: 'webp',
      quality: 85,
      clip: name.startsWith('cloth-') ? CLOSE_UP : undefined,
    });
    console.log(path);
    await undo();
  }
} finally {
  await browser.close();
  await server.close();
}
