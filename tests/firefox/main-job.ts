// The main job in Firefox, on the path of a real GPU: npm run check-firefox. Firefox has no WebGL2 without a display,
// so on a server run it under xvfb-run. Puppeteer drives it, because Playwright needs a build of its own.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect as quickly } from '@playwright/test';
import { unzipSync } from 'fflate';
import { launch } from 'puppeteer-core';
import { preview } from 'vite';
import { findFirefox } from '../../scripts/find-browser';
import { QUICK_VIEW } from '../e2e/app';
import { checkMaps, DRAG, PLAIN_GROOM, SPHERES } from '../e2e/main-job';
import { sample } from '../e2e/models';
import { changedShare } from '../e2e/pixels';

const TIMEOUT = 180_000;
const expect = quickly.configure({ timeout: TIMEOUT });
const folder = mkdtempSync(join(tmpdir(), 'pelage-firefox-'));
const browser = await launch({
  browser: 'firefox',
  executablePath: findFirefox(),
  headless: false,
  defaultViewport: { width: 1100, height: 680, deviceScaleFactor: 0.5 },
  extraPrefsFirefox: {
    'webgl.force-enabled': true,
    'webgl.override-unmasked-renderer': 'Test GPU',
    'webgl.sanitize-unmasked-renderer': false,
    'ui.prefersReducedMotion': 1,
    'browser.download.folderList': 2,
    'browser.download.dir': folder,
    'browser.download.alwaysOpenPanel': false,
  },
});
const server = await preview({ preview: { host: '127.0.0.1', port: 0 }, logLevel: 'error' });
const page = await browser.newPage();
page.setDefaultTimeout(TIMEOUT);
const problems: string[] = [];
page.on('pageerror', (error) => problems.push(String(error)));
page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));

const VIEWPORT = '[data-testid=viewport]';
const labelled = (label: string) => `[aria-label="${label}"]`;
const click = (selector: string) => page.locator(selector).click();
const ready = () => page.waitForSelector(`${VIEWPORT}[data-state=ready]`);

async function open(...paths: string[]) {
  await (await page.$('input[data-testid=open-files]'))!.uploadFile(...paths.map((path) => resolve(path)));
  await ready();
}

async function type(label: string, text: string) {
  await page.locator(`input${labelled(label)}`).click({ count: 3 });
  await page.keyboard.type(`${text}\n`);
  await page.focus(VIEWPORT);
}

async function addSphere({ name, x, y, attribute, value }: (typeof SPHERES)[number]) {
  const box = (await (await page.$(VIEWPORT))!.boundingBox())!;
  const at = { x: box.x + box.width * x, y: box.y + box.height * y };
  const clip = DRAG.clipAt(at);
  await page.keyboard.press('Escape');
  await ready();
  const before = await page.screenshot({ clip });
  await page.keyboard.press('s');
  await page.mouse.move(at.x, at.y);
  await page.mouse.down();
  await page.mouse.move(at.x + DRAG.radius, at.y, { steps: 2 });
  await expect
    .poll(async () => changedShare(before, await page.screenshot({ clip })))
    .toBeGreaterThan(DRAG.changes);
  await page.mouse.up();
  await type('Name', name);
  if (attribute === 'Length') return;
  await click(labelled('Remove length'));
  await click('button::-p-text(Add attribute)');
  await click(`[role=menuitem]::-p-text(${attribute})`);
  await type(attribute, String(value));
}

async function exportZip() {
  await click('button::-p-text(Export…)');
  await click('::-p-xpath(//*[@role="dialog"]//button[contains(., " × ")])');
  await click('[role=option]::-p-text(512 ×)');
  await click('::-p-xpath(//*[@role="dialog"]//button[normalize-space() = "Export"])');
  // Firefox writes to a .zip.part, and keeps empty files under other names until the download is whole.
  const zips = () =>
    readdirSync(folder)
      .map((name) => join(folder, name))
      .filter((path) => path.endsWith('.zip') && statSync(path, { throwIfNoEntry: false })?.size);
  await expect.poll(zips).toHaveLength(1);
  const [path] = zips();
  const files = unzipSync(readFileSync(path));
  rmSync(path);
  await page.waitForSelector('[role=dialog]', { hidden: true });
  return files;
}

try {
  await page.evaluateOnNewDocument((view) => {
    if (location.protocol !== 'http:') return;
    localStorage['pelage-view'] ??= view;
    addEventListener('securitypolicyviolation', (event) => console.error(`Refused: ${event.blockedURI}`));
    navigator.storage.persist = async () => (console.error('A storage prompt that nobody asked for'), false);
  }, JSON.stringify(QUICK_VIEW));
  await page.goto(server.resolvedUrls!.local[0]);
  await ready();
  const renderer = await page.$eval(`canvas${VIEWPORT}`, (canvas) => {
    const gl = canvas.getContext('webgl2')!;
    return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')!.UNMASKED_RENDERER_WEBGL);
  });
  expect(renderer).toBe('Test GPU');

  writeFileSync(join(folder, PLAIN_GROOM.name), PLAIN_GROOM.text);
  await open(sample('fox.obj'), join(folder, PLAIN_GROOM.name));
  await click('.view-bar button::-p-text(View)');
  await click('[role^=menuitem]::-p-text(Volume outlines)');
  for (const sphere of SPHERES) await addSphere(sphere);
  const first = await exportZip();
  checkMaps(first, 'fox.obj');

  await open(sample('fox-quads.obj'));
  const swapped = await exportZip();
  expect(swapped['groom.json']).toEqual(first['groom.json']);
  checkMaps(swapped, 'fox-quads.obj');

  await page.reload();
  await ready();
  expect(await exportZip()).toEqual(swapped);
  expect(problems).toEqual([]);
  console.log(`The main job works in ${await browser.version()}.`);
} catch (error) {
  mkdirSync('test-results', { recursive: true });
  await page.screenshot({ path: 'test-results/firefox.png' });
  console.error('See test-results/firefox.png.', ...problems);
  throw error;
} finally {
  await browser.close();
  await server.close();
  rmSync(folder, { recursive: true });
}
