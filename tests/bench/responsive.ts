// Real input to the built site, on a scene and then on one of ten times the triangles, volumes and strands.
// The ratio is twice the longest task of the first over that of the second, for the action that fares worst.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSphere } from '../../src/core/document/create';
import { writeGroom } from '../../src/io/groom/write-groom';
import { writeObj } from '../../src/io/obj-write';
import { App, QUICK_VIEW } from '../e2e/app';
import { objOf } from '../unit/hair/curve-files';
import { domeMesh } from '../unit/smash/dome';
import { ball, groomThrough } from './hair-scene';
import { withSite } from './in-app';
import { median } from './page/timing';

/** A browser calls no shorter task long. */
const LONG = 50;
const STEPS = 3;
/** One longest task is as likely to be the machine's as the page's, so each figure is the median of these. */
const ROUNDS = 3;

const onBall = (i, count, top = 1) => {
  const y = 1 - (2 * top * (i + 0.5)) / count;
  const out = Math.sqrt(1 - y * y);
  return [out * Math.cos(i * 2.4), y, out * Math.sin(i * 2.4)];
};

function sceneOf(times) {
  const volumes = Array.from({ length: 40 * times }, (_, i) =>
    createSphere(onBall(i, 40 * times), 0.25, { name: `Spot ${i}`, values: { length: 0.4 } }),
  );
  const groom = {
    ...groomThrough([{ id: 'clump', kind: 'clump' }], 20_000 * times, 5),
    maxLength: 0.15,
    volumes,
  };
  const side = Math.round(Math.sqrt(25_000 * times));
  const curves = Array.from({ length: 200 * times }, (_, i) =>
    [1, 1.1, 1.2, 1.3].map((out) => onBall(i, 200 * times, 0.4).map((x) => x * out)),
  );
  return {
    model: { name: 'ball.obj', bytes: writeObj(ball(side * 2, side)) },
    groom: { name: 'ball.groom.json', text: writeGroom(groom) },
    guides: { name: 'crest.obj', bytes: objOf(curves) },
    hat: Buffer.from(writeObj(domeMesh([0, 0, 0], 1.08, 60))),
  };
}

/** Notes every long task, and how long each input takes to reach the screen. */
function watchPage() {
  const watch = (globalThis.watch = { tasks: [], waits: [], inputAt: undefined });
  new PerformanceObserver((list) =>
    watch.tasks.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({ type: 'longtask' });
  for (const type of ['pointermove', 'pointerdown', 'keydown', 'change'])
    addEventListener(type, () => (watch.inputAt = performance.now()), true);
  new MutationObserver(([{ target }]) => {
    if (target.dataset.state === 'ready' && watch.inputAt)
      watch.waits.push(performance.now() - watch.inputAt);
  }).observe(document, { subtree: true, attributeFilter: ['data-state'] });
}

async function measure(open, times) {
  const page = await open({ deviceScaleFactor: 0.5 });
  await page.addInitScript((view) => (localStorage['pelage-view'] = view), JSON.stringify(QUICK_VIEW));
  await page.addInitScript(watchPage);
  const [app, scene, results] = [await new App(page).start(), sceneOf(times), {}];
  const settle = () => page.waitForTimeout(100).then(() => app.ready());
  const press = (key) => app.viewport.press(key).then(settle);
  async function action(name, work) {
    await settle();
    await page.evaluate('watch.tasks.length = watch.waits.length = 0');
    await (globalThis.around ?? ((_, run) => run()))(page, () => work().then(settle), name);
    const { tasks, waits } = await page.evaluate('watch');
    results[name] = { task: Math.max(LONG, ...tasks), wait: median(waits) };
  }
  async function drag(x, y) {
    const from = await app.point(x, y);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    for (let step = 1; step <= STEPS; step++) await page.mouse.move(from.x + step * 12, from.y).then(settle);
    await page.mouse.up();
  }
  const folder = mkdtempSync(join(tmpdir(), 'pelage-bench-'));
  // A path, or the page itself would have to decode the file's bytes.
  writeFileSync(join(folder, scene.model.name), scene.model.bytes);
  await action('opening a model', () =>
    page
      .getByTestId('open-files')
      .setInputFiles(join(folder, scene.model.name))
      .then(() => page.getByText(scene.model.name).first().waitFor({ timeout: 120_000 })),
  );
  rmSync(folder, { recursive: true });
  await app.open(scene.groom);
  await action('showing strands', () => press('0'));

  await app.volume('Spot 3').click();
  await press('f');
  await action('dragging a sphere', () => drag(0.5, 0.5));
  await press('Escape');
  await press('f');
  await press('l');
  await action('a brush stroke', () => drag(0.45, 0.5));
  await action('undo', () => press('Control+z'));
  await press('q');

  await app.showGraph();
  await page.getByTestId('rf__node-distribute').locator('.card-note').click();
  const count = page.getByRole('spinbutton', { name: 'Count', exact: true });
  await app.select('Method', 'Poisson disk');
  await action('changing a Poisson count', () =>
    count.fill(`${22_000 * times}`).then(() => count.press('Enter')),
  );
  await page.getByTestId('rf__node-distribute').locator('.card-note').click();
  await page.keyboard.press('Tab');
  await page.keyboard.type('curl');
  await action('adding a node', () => page.keyboard.press('Enter'));

  const chooser = page.waitForEvent('filechooser');
  await app.command('Add a hat');
  await (await chooser).setFiles({ name: 'hat.obj', mimeType: 'text/plain', buffer: scene.hat });
  await page.getByRole('button', { name: 'Take off hat' }).waitFor();
  await settle();
  await press('f');
  await action('dragging a hat', () => drag(0.5, 0.5));
  await page.getByRole('button', { name: 'Take off hat' }).click();

  await app.open(scene.guides);
  await settle();
  await press('c');
  await press('v');
  await action('combing guides', () => drag(0.5, 0.25));
  await page.context().close();
  return results;
}

export default async function run() {
  const rounds = await withSite(async (open) => {
    const all = [];
    for (let i = 0; i < ROUNDS; i++) all.push([await measure(open, 1), await measure(open, 10)]);
    return all;
  });
  const [small, large] = [0, 1].map((size) => {
    const middle = (name, key) => median(rounds.map((round) => round[size][name][key]));
    return Object.fromEntries(
      Object.keys(rounds[0][size]).map((name) => [
        name,
        { task: middle(name, 'task'), wait: middle(name, 'wait') },
      ]),
    );
  });
  console.log(
    '100,000 triangles, 40 volumes, 20,000 strands and 200 guides; then ten times each. In milliseconds',
  );
  const rows = Object.keys(small).map((name) => {
    const [a, b] = [small[name], large[name]];
    const figures = {
      'longest task': a.task,
      'at ten times': b.task,
      'to pixels': a.wait,
      'then at ten times': b.wait,
    };
    return [name, Object.fromEntries(Object.entries(figures).map(([title, ms]) => [title, Math.round(ms)]))];
  });
  console.table(Object.fromEntries(rows));
  const growth = Math.max(...Object.keys(small).map((name) => large[name].task / small[name].task));
  return {
    ratio: 2 / growth,
    growth,
    longestTask: Math.max(...Object.values(large).map(({ task }) => task)),
  };
}
