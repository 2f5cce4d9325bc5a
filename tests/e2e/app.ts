import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test as base, expect, type BrowserContext, type Download, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { packFiles } from '../../scripts/samples/pack-files';
import { poseAsGpu } from '../gpu/drivers';

export { expect };

export type TestFile = string | { name: string; text: string } | { name: string; bytes: Uint8Array };
export type Point = { x: number; y: number };

function payloadOf(file: TestFile) {
  const mimeType = 'application/octet-stream';
  if (typeof file === 'string') return { name: basename(file), mimeType, buffer: readFileSync(file) };
  return {
    name: file.name,
    mimeType,
    buffer: 'text' in file ? Buffer.from(file.text) : Buffer.from(file.bytes),
  };
}

/** Drives one tab of the built site, as an artist would. */
export class App {
  constructor(readonly page: Page) {}

  get viewport() {
    return this.page.getByTestId('viewport');
  }

  /** A row of the volume list. */
  volume(name: string) {
    return this.page.getByRole('treeitem', { name, exact: true });
  }

  async start() {
    await this.page.goto('./');
    await this.ready();
    return this;
  }

  async ready() {
    await expect(this.viewport).toHaveAttribute('data-state', 'ready', { timeout: 120_000 });
  }

  /** The finished picture, without the bars and notices that float over it. */
  async picture() {
    await this.ready();
    return this.viewport.screenshot({ style: '.viewport-overlay, [role=tooltip] { display: none }' });
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  async open(...files: TestFile[]) {
    await this.page.getByTestId('open-files').setInputFiles(files.map(payloadOf));
    await this.ready();
  }

  async choose(menu: string, item: string | RegExp) {
    await this.page.getByRole('button', { name: menu, exact: true }).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  /** Runs the first command that the search finds. */
  async command(typed: string) {
    await this.page.getByRole('button', { name: 'Find a command' }).click();
    await this.page.getByRole('searchbox', { name: 'Find a command' }).fill(typed);
    await this.page.getByRole('menuitem').first().click();
  }

  async showPanel(name: string) {
    await this.page.getByRole('tab', { name, exact: true }).click();
  }

  async showGraph() {
    await this.page.getByRole('radio', { name: 'Coats' }).click();
    await this.page.getByRole('button', { name: 'Graph', exact: true }).click();
  }

  async select(label: string, option: string | RegExp) {
    const named = this.page.getByRole('button', { name: new RegExp(`${label}$`) });
    await named.and(this.page.locator('[aria-haspopup]')).click();
    await this.page.getByRole('option', { name: option }).click();
  }

  async download(action: () => Promise<unknown>) {
    const [download]: [Download, unknown] = await Promise.all([
      this.page.waitForEvent('download', { timeout: 90_000 }),
      action(),
    ]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async exportZip({ size = 256, preset }: { size?: number; preset?: string | RegExp } = {}) {
    await this.page.keyboard.press('Control+E');
    await this.select('Size', new RegExp(`^${size} `));
    if (preset) await this.select('Target', preset);
    const button = this.page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true });
    const { bytes } = await this.download(() => button.click());
    await expect(this.page.getByRole('dialog')).toBeHidden();
    return unzipSync(bytes);
  }

  /** Keeps a job from reaching its worker until the result is called. */
  async holdJob(name: string) {
    const release = await this.page.evaluateHandle((job) => {
      const post = Worker.prototype.postMessage;
      const held: [Worker, unknown[]][] = [];
      Worker.prototype.postMessage = function (...args) {
        // Later messages to the same worker wait too, to keep their order.
        const waits = args[0].argumentList?.[0]?.value === job || held.some(([worker]) => worker === this);
        if (waits) held.push([this, args]);
        else post.apply(this, args);
      };
      return () => {
        Worker.prototype.postMessage = post;
        for (const [worker, args] of held) post.apply(worker, args);
      };
    }, name);
    return () => release.evaluate((run) => run());
  }

  /** The groom, as its file holds it. */
  async groom() {
    const { bytes } = await this.download(() => this.choose('File', 'Save groom'));
    return JSON.parse(bytes.toString());
  }

  /** The page position of a place on the canvas, given from 0 to 1. */
  async point(x: number, y: number): Promise<Point> {
    const box = (await this.viewport.boundingBox())!;
    return { x: box.x + box.width * x, y: box.y + box.height * y };
  }

  async drag(from: Point, to: Point, steps = 4) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps });
    await this.page.mouse.up();
  }
}

/** One cheap frame for each change, which is the same however busy the machine is. */
export const QUICK_VIEW = { view: { refine: false }, manual: true, quality: { layers: 8, resolution: 0.7 } };

/** Puts the sphere and its groom where the fox's are fetched from. */
export async function standInForFox(context: BrowserContext) {
  const read = (name: string) => readFileSync(`public/samples/${name}`, 'utf8');
  const files = { 'fox.obj': read('sphere.obj'), 'fox.groom.json': read('shapes.groom.json') };
  const answers = { ...files, 'first-sample-*.json': await packFiles(files) };
  for (const [name, body] of Object.entries(answers))
    await context.route(`**/${name}`, (route) => route.fulfill({ body }));
}

export const test = base.extend<{
  app: App;
  watch: undefined;
  realSample: boolean;
  refine: boolean;
  gpu: boolean;
}>({
  /** The fox takes a software renderer many seconds, so most tests start on the sphere in its place. */
  realSample: [false, { option: true }],
  refine: [false, { option: true }],
  /** Takes the path of a real GPU, which has larger maps and more detail, and so costs more. */
  gpu: [false, { option: true }],
  context: async ({ context, realSample, refine, gpu }, use) => {
    if (gpu) await context.addInitScript(poseAsGpu);
    if (!realSample) await standInForFox(context);
    if (!refine) {
      await context.addInitScript((stored) => {
        if (location.protocol === 'http:') localStorage['pelage-view'] ??= stored;
      }, JSON.stringify(QUICK_VIEW));
    }
    await use(context);
  },
  /** Fails any test in which a page throws, or asks for something outside the site. */
  watch: [
    async ({ context, baseURL }, use) => {
      const problems: string[] = [];
      context.on('weberror', (error) => problems.push(error.error().stack ?? error.error().message));
      context.on('console', (message) => {
        if (message.text().includes('Content Security Policy')) problems.push(message.text());
      });
      context.on('request', (request) => {
        const url = request.url();
        if (!url.startsWith(baseURL!) && !/^(blob|data):/.test(url)) problems.push(`Outside request: ${url}`);
      });
      await use(undefined);
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],
  app: async ({ page }, use) => use(await new App(page).start()),
});
