import { expect, test, type App } from './app';
import { checkMaps, DRAG, PLAIN_GROOM, SPHERES } from './main-job';
import { sample } from './models';
import { changedShare } from './pixels';

/** Drags a sphere out of the surface, and checks that the fur changes before the button is let go. */
async function addSphere(app: App, { name, x, y, attribute, value }: (typeof SPHERES)[number]) {
  const { page } = app;
  const at = await app.point(x, y);
  const clip = DRAG.clipAt(at);
  await page.keyboard.press('Escape');
  await app.ready();
  const before = await page.screenshot({ clip });
  await page.keyboard.press('S');
  await page.mouse.move(at.x, at.y);
  await page.mouse.down();
  await page.mouse.move(at.x + DRAG.radius, at.y, { steps: 2 });
  await expect
    .poll(async () => changedShare(before, await page.screenshot({ clip })))
    .toBeGreaterThan(DRAG.changes);
  await page.mouse.up();
  await page.getByRole('textbox', { name: 'Name' }).fill(name);
  await page.keyboard.press('Enter');
  await app.viewport.focus();
  if (attribute === 'Length') return;
  await page.getByRole('button', { name: 'Remove length' }).click();
  await app.choose('Add attribute', new RegExp(`^${attribute}`));
  await page.getByRole('spinbutton', { name: attribute, exact: true }).fill(String(value));
  await page.keyboard.press('Enter');
  await app.viewport.focus();
}

test.use({ realSample: true });

test('groom with spheres, swap the topology, export and reload', async ({ app }) => {
  const { page } = app;
  await app.open(sample('fox.obj'), PLAIN_GROOM);
  // With outlines hidden, only the fur can change the picture.
  await app.choose('View', 'Volume outlines');

  for (const sphere of SPHERES) await addSphere(app, sphere);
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
