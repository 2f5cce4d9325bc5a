import { gzipSync } from 'node:zlib';
import type { BrowserContext } from '@playwright/test';
import { sumOf } from '../../src/core/base/collections';
import { App, expect, test } from './app';

async function gzippedSizes(context: BrowserContext, urls: readonly string[]) {
  const sizeOf = async (url: string) => gzipSync(await (await context.request.get(url)).body()).length;
  return Promise.all([...new Set(urls)].map(sizeOf));
}

test.describe('with the fox', () => {
  test.use({ realSample: true });

  test('fur is drawn from under 418 KB, and stays in place when the editor comes', async ({
    page,
    context,
  }) => {
    const app = new App(page);
    const answered: string[] = [];
    context.on('response', (response) => answered.push(response.url()));
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    // All that the page asks for from the editor onward is held back.
    let isHeld = false;
    await context.route('**/*', async (route) => {
      if ((isHeld ||= /\/mount-/.test(route.request().url()))) await released;
      await route.fallback();
    });
    await page.goto('./');
    await expect(app.viewport).toHaveCSS('opacity', '1');
    await expect.poll(() => isHeld).toBe(true);
    const first = await gzippedSizes(context, answered);
    expect(Math.max(...first)).toBeGreaterThan(100_000);
    expect(sumOf(first, Number)).toBeLessThan(418_000);

    const boxes = async () => {
      const all = [];
      for (const [width, height] of [
        [390, 844],
        [820, 1180],
        [1100, 680],
      ]) {
        await page.setViewportSize({ width, height });
        await page.evaluate(() => new Promise(requestAnimationFrame));
        all.push(Object.values((await app.viewport.boundingBox())!).map(Math.round));
      }
      return all;
    };
    const alone = await boxes();
    release();
    await expect(page.getByRole('button', { name: 'Export…' })).toBeEnabled();
    await expect.poll(boxes).toEqual(alone);
    await app.ready();

    // The page's own list leaves out what workers fetch.
    const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const scripts = urls.filter((url) => /\.(js|wasm)$/.test(url));
    expect(sumOf(await gzippedSizes(context, scripts), Number)).toBeLessThan(500_000);
  });
});

/** A tab in which the editor cannot come by the longest wait's running out. */
async function patientPage(context: BrowserContext) {
  const page = await context.newPage();
  await page.addInitScript(() => {
    const { setTimeout } = window;
    window.setTimeout = (run, delay = 0) => (delay < 5000 ? setTimeout(run, delay) : 0);
  });
  return page;
}

test('the editor does not wait for fur if the artist reaches for it, or has work to come back to', async ({
  app,
  context,
}) => {
  const stalled = async () => {
    const page = await patientPage(context);
    await page.addInitScript(() => (Worker.prototype.postMessage = () => {}));
    await page.goto('./');
    await page.getByTestId('viewport').waitFor();
    return page;
  };
  const first = await stalled();
  await expect(first.getByRole('status')).toHaveText('Loading the editor…');
  await first.mouse.click(500, 300);
  await expect(first.getByRole('button', { name: 'File', exact: true })).toBeVisible();
  await first.close();

  await app.page.getByRole('button', { name: 'Add', exact: true }).click();
  await app.page.getByRole('menuitem').first().click();
  await app.ready();
  await expect((await stalled()).getByRole('button', { name: 'Cancel' })).toBeVisible();
});

test('code or a sample that does not arrive is reported, with a way on', async ({ context }) => {
  const page = await patientPage(context);
  await page.route('**/mount-*', (route) => route.abort(), { times: 1 });
  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText('Pelage could not be loaded');
  // Nothing would save an edit, so the canvas takes no input.
  const ignoresWheel = () =>
    page
      .getByTestId('viewport')
      .evaluate((canvas) => canvas.dispatchEvent(new WheelEvent('wheel', { cancelable: true })));
  await page.waitForLoadState('networkidle');
  expect(await ignoresWheel()).toBe(true);

  await page.route('**/first-sample-*', (route) => route.abort(), { times: 1 });
  await page.getByRole('link', { name: 'reload the page' }).click();
  const notice = page.getByRole('alert').filter({ hasText: 'The sample fox.obj could not be loaded' });
  await notice.getByRole('button', { name: 'Try again' }).click();
  await new App(page).ready();
  await expect(page.getByRole('button', { name: /^Model: fox.obj/ })).toBeVisible();
  expect(await ignoresWheel()).toBe(false);
});
