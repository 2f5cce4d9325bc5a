import { readFileSync } from 'node:fs';
import { App, test as base, type Point } from './app';

export { expect } from './app';

/** These tests bring their own model and seldom look at the fur, so they do not wait for the sample's. */
export const test = base.extend({
  app: async ({ page }, use) => {
    await page.goto('./');
    const app = new App(page);
    await app.viewport.press('2');
    await use(app);
  },
});

export const RADIUS = 0.5;

/** Opens the sample sphere with a short plain coat, moved along x by `shift`. It fills the middle of the view. */
export async function openBall(app: App, { volumes = [] as object[], shift = 0 } = {}) {
  const text = readFileSync('public/samples/sphere.obj', 'utf8').replace(
    /^v (\S+)/gm,
    (_, x) => `v ${Number(x) + shift}`,
  );
  const groom = { format: 'pelage-groom', version: 1, maxLength: 0.05, base: { length: 0.4 }, volumes };
  await app.open({ name: 'ball.obj', text }, { name: 'ball.json', text: JSON.stringify(groom) });
  await press(app, '2');
  const middle = await app.point(0.5, 0.5);
  return (right: number, down: number): Point => ({ x: middle.x + right, y: middle.y + down });
}

export const volumesOf = async (app: App) => (await app.groom()).volumes ?? [];

export const distance = (a: number[], b = [0, 0, 0]) => Math.hypot(...a.map((x, i) => x - b[i]));

export const click = (app: App, { x, y }: Point) => app.page.mouse.click(x, y);

/** Presses keys with the viewport in focus. */
export async function press(app: App, ...keys: string[]) {
  for (const key of keys) await app.viewport.press(key);
}
