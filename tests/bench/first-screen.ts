// A first visit, up to the first frame with fur, the controls and the finished picture. PELAGE_APP names another build to measure.
import { gzipSync } from 'node:zlib';
import { withSite } from './in-app';
import { median } from './page/timing';

const VISITS = 5;

/** The first draw of shells, once the GPU has done it. */
function watchForFur() {
  const { prototype } = WebGL2RenderingContext;
  const { drawElementsInstanced } = prototype;
  globalThis.furry = new Promise((resolve) => {
    prototype.drawElementsInstanced = function (...args) {
      drawElementsInstanced.apply(this, args);
      // The app rehearses with one triangle.
      if (args[1] <= 3 || !this.getUniformLocation(this.getParameter(this.CURRENT_PROGRAM), 'uHairs')) return;
      prototype.drawElementsInstanced = drawElementsInstanced;
      setTimeout(() => {
        this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
        resolve({ ms: performance.now(), at: Date.now() });
      });
    };
  });
}

function watchForControls() {
  new MutationObserver((_, observer) => {
    if (!document.querySelector('button')) return;
    globalThis.controlsMs = performance.now();
    observer.disconnect();
  }).observe(document, { childList: true, subtree: true });
}

async function visit(open) {
  const page = await open();
  const asked = new Map();
  page.context().on('request', (request) => asked.has(request.url()) || asked.set(request.url(), Date.now()));
  await page.addInitScript(watchForFur);
  await page.addInitScript(watchForControls);
  await page.goto('./', { waitUntil: 'commit' });
  const { ms, at } = await page.waitForFunction(() => globalThis.furry).then(() => page.evaluate('furry'));
  await page.locator('[data-testid=viewport][data-state=ready]').waitFor();
  const [controlsMs, finishedMs] = await page.evaluate(() => [globalThis.controlsMs, performance.now()]);
  const files = {};
  for (const [url, time] of asked)
    if (time < at && url.startsWith('http'))
      files[new URL(url).pathname] = gzipSync(await (await page.request.get(url)).body()).length / 1000;
  await page.context().close();
  return { ms, controlsMs, finishedMs, files };
}

export default async function run() {
  const visits = await withSite(async (open) => {
    const all = [];
    for (let i = 0; i < VISITS; i++) all.push(await visit(open));
    return all;
  });
  const files = Object.entries(visits[0].files).sort(([, a], [, b]) => b - a);
  console.log('KB gzipped, by the page and its workers');
  console.table(Object.fromEntries(files.slice(0, 24)));
  const sum = (listed) => listed.reduce((total, [, size]) => total + size, 0);
  return {
    ms: median(visits.map(({ ms }) => ms)),
    controlsMs: median(visits.map(({ controlsMs }) => controlsMs)),
    finishedMs: median(visits.map(({ finishedMs }) => finishedMs)),
    kilobytes: sum(files),
    scriptKilobytes: sum(files.filter(([path]) => /\.(js|wasm)$/.test(path))),
    requests: files.length,
  };
}
