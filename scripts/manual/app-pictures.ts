// Saves the README's picture of the built app, then follows docs/tutorial.md and saves its pictures.
//   npm run build && npx tsx scripts/editor-pictures.ts [PICTURE...]
import { chromium, type Page } from '@playwright/test';
import { preview } from 'vite';
import { launchOptions } from './find-browser';

const PATIENCE = 120_000;

/** Places on the sample, from the middle of the viewport, in viewport heights. */
const CROWN = [-0.115, -0.2] as const;
const SHOULDER = [0.04, 0.11] as const;
const HIP = [0.145, 0.1] as const;

async function moveTo(page: Page, [x, y]: readonly [number, number], steps = 1): Promise<void> {
  const box = await page.getByTestId('viewport').boundingBox();
  if (!box) throw new Error('The viewport is not on show.');
  await page.mouse.move(box.x + box.width / 2 + x * box.height, box.y + box.height * (0.5 + y), { steps });
}

async function typeInto(page: Page, label: string, text: string): Promise<void> {
  const field = page.locator(`input[aria-label="${label}"]`);
  await field.fill(text);
  await field.blur();
}

async function addAttribute(page: Page, label: string, value: string): Promise<void> {
  await page.getByRole('button', { name: 'Add attribute' }).click();
  await page.getByRole('menuitem', { name: label, exact: true }).click();
  await typeInto(page, label, value);
}

const STEPS: Readonly<Record<string, (page: Page) => Promise<void>>> = {
  async editor(page) {
    await page.getByRole('button', { name: /^Dismiss/ }).click();
    await page.getByRole('treeitem', { name: 'Chest ruff' }).click();
  },
  async stripes(page) {
    await page.getByRole('tab', { name: 'Presets' }).click();
    await page.getByRole('radio', { name: 'Tiger' }).click();
    await page.getByRole('treeitem', { name: 'Base' }).click();
    await page.getByRole('tab', { name: 'Presets' }).click();
  },
  async crest(page) {
    await page.getByRole('tab', { name: 'Inspector' }).click();
    await moveTo(page, CROWN);
    await page.mouse.down();
    await page.mouse.up();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await typeInto(page, 'Radius', '50 mm');
    await addAttribute(page, 'Clumping', '0.8');
    await addAttribute(page, 'Inclination', '0.1');
    await addAttribute(page, 'Tip colour', '#fff3dc');
    await typeInto(page, 'Name', 'Crest');
  },
  async comb(page) {
    await page.keyboard.press('Escape');
    await page.keyboard.press('x');
    for (const brush of ['l', 'c']) {
      await page.keyboard.press(brush);
      await moveTo(page, HIP);
      await page.mouse.down();
      await moveTo(page, SHOULDER, 5);
      await page.mouse.up();
    }
    await page.keyboard.press('Shift+F');
  },
  async maps(page) {
    for (const key of ['Shift+F', 'Escape', 'Escape', '4']) await page.keyboard.press(key);
    await page.getByRole('button', { name: 'Length map' }).click();
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STEPS);
const server = await preview({
  logLevel: 'error',
  build: { outDir: process.env.PELAGE_APP ?? 'dist/app' },
  preview: { host: '127.0.0.1', port: 0 },
});
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({
    viewport: { width: 1360, height: 720 },
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
  });
  page.setDefaultTimeout(PATIENCE);
  await page.goto(String(server.resolvedUrls?.local[0]));
  await page.locator('[data-state=ready]').waitFor();
  const steps = Object.entries(STEPS);
  for (const [name, step] of steps.slice(0, steps.findLastIndex(([each]) => wanted.includes(each)) + 1)) {
    // Bare skin draws quickly, which spares a software renderer a frame of fur for each click.
    await page.keyboard.press('2');
    await step(page);
    if (!wanted.includes(name)) continue;
    if (name !== 'maps') await page.keyboard.press('1');
    await page.mouse.move(0, 0);
    await page.locator('[data-refined=true]').waitFor();
    const path = `docs/images/${name === 'editor' ? name : `tutorial-${name}`}.webp`;
    await page.screenshot({ path, type: 'webp', quality: 85 });
    console.log(path);
  }
} finally {
  await browser.close();
  await server.close();
}
