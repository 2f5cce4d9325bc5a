import { expect, test, type App } from './app';
import { groomFile, sample } from './models';
import { changedShare, probesOf, readMap } from './pixels';

type Sphere = { name: string; center: number[]; radius: number; falloff?: number };

const BASE = { length: 0.25, density: 1, clumping: 0 };
const RADIUS = 44;

/** Drags a sphere out of the surface, and checks that the fur changes before the button is let go. */
async function dragSphere(app: App, name: string, x: number, y: number) {
  const { page } = app;
  const at = await app.point(x, y);
  const clip = { x: at.x - RADIUS / 2, y: at.y - RADIUS / 2, width: RADIUS, height: RADIUS };
  await page.keyboard.press('Escape');
  await app.ready();
  const before = await page.screenshot({ clip });
  await page.keyboard.press('S');
  await page.mouse.move(at.x, at.y);
  await page.mouse.down();
  await page.mouse.move(at.x + RADIUS, at.y, { steps: 2 });
  await expect.poll(async () => changedShare(before, await page.screenshot({ clip }))).toBeGreaterThan(0.04);
  await page.mouse.up();
  await page.getByRole('textbox', { name: 'Name' }).fill(name);
  await page.keyboard.press('Enter');
  await app.viewport.focus();
}

async function addAttribute(app: App, label: string, value: number) {
  await app.choose('Add attribute', new RegExp(`^${label}`));
  await app.page.getByRole('spinbutton', { name: label, exact: true }).fill(String(value));
  await app.page.keyboard.press('Enter');
  await app.viewport.focus();
}

/** Holds the maps to the contract: the inside value in a sphere's core, and the base beyond its edge. */
function checkMaps(files: Record<string, Uint8Array>, mesh: string) {
  const [mane, muzzle, back]: Sphere[] = JSON.parse(Buffer.from(files['groom.json']).toString()).volumes;
  const probes = probesOf(sample(mesh));
  const reach = ({ center, radius }: Sphere, position: number[]) =>
    Math.hypot(...position.map((value, axis) => value - center[axis])) / radius;
  for (const [attribute, sphere, inside] of [
    ['length', mane, 1],
    ['density', muzzle, 0],
    ['clumping', back, 0.9],
  ] as const) {
    const map = readMap(files[`${attribute}.png`]);
    const worstError = (wanted: number, within: (reach: number) => boolean) => {
      const chosen = probes.filter(({ position }) => within(reach(sphere, position)));
      expect(chosen.length).toBeGreaterThan(3);
      return Math.max(...chosen.map(({ uv }) => Math.abs(map(uv) - wanted)));
    };
    expect(
      worstError(inside, (share) => share < 0.45),
      `${attribute} inside`,
    ).toBeLessThan(1 / 255);
    expect(
      worstError(BASE[attribute], (share) => share > 1.1),
      `${attribute} outside`,
    ).toBeLessThan(1 / 255);
  }
}

test.use({ realSample: true });

test('groom with spheres, swap the topology, export and reload', async ({ app }) => {
  const { page } = app;
  await app.open(sample('fox.obj'), groomFile({ maxLength: 0.06, base: BASE }));
  // With outlines hidden, only the fur can change the picture.
  await page.getByRole('button', { name: 'Volume outlines' }).click();

  await dragSphere(app, 'Mane', 0.45, 0.56);
  await dragSphere(app, 'Muzzle', 0.4, 0.42);
  await page.getByRole('button', { name: 'Remove length' }).click();
  await addAttribute(app, 'Density', 0);
  await dragSphere(app, 'Back', 0.58, 0.55);
  await page.getByRole('button', { name: 'Remove length' }).click();
  await addAttribute(app, 'Clumping', 0.9);
  const first = await app.exportZip({ size: 512 });
  checkMaps(first, 'fox.obj');

  await app.open(sample('fox-quads.obj'));
  await expect(page.getByRole('region', { name: 'Refit' })).toBeHidden();
  const swapped = await app.exportZip({ size: 512 });
  expect(swapped['groom.json']).toEqual(first['groom.json']);
  checkMaps(swapped, 'fox-quads.obj');

  await app.reload();
  await expect(app.volume('Muzzle')).toBeVisible();
  expect(await app.exportZip({ size: 512 })).toEqual(swapped);
});
