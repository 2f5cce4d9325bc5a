import { readFileSync } from 'node:fs';
import { click, expect, openBall, press, test, volumesOf } from './tools-scene';

test('one click gives the wolf a face, whose landmarks can be dragged', async ({ app, page }) => {
  await app.open('public/samples/wolf.obj', {
    name: 'bare.json',
    text: '{"format":"pelage-groom","version":1,"maxLength":0.02}',
  });
  await page.getByRole('tab', { name: 'Presets' }).click();
  await page.getByRole('button', { name: 'Cat', exact: true }).click();
  await page.getByRole('button', { name: 'Move landmarks' }).click();
  const before = await app.groom();
  expect(before.layers.map(({ name }) => name)).toEqual(['Pelt', 'Whiskers']);

  // From the front, the chest is on the middle line.
  await press(app, '2', 'v');
  await app.ready();
  const middle = await app.point(0.5, 0.5);
  let y = middle.y;
  for (; y > middle.y - 250 && !(await page.getByText(/^Nose · Drag/).isVisible()); y -= 6)
    await page.mouse.move(middle.x, y - 6);
  await app.drag({ x: middle.x, y }, { x: middle.x, y: y - 14 });
  const noseOf = (groom) => [
    groom.anatomy.landmarks.nose.center,
    groom.volumes.find(({ name }) => name === 'Nose').center,
  ];
  const [landmark, volume] = noseOf(await app.groom());
  expect(landmark[1]).toBeGreaterThan(noseOf(before)[0][1] + 0.01);
  expect(volume[1]).toBeCloseTo(landmark[1], 3);
  await press(app, 'Control+z');
  expect(await app.groom()).toEqual(before);
});

test('whiskers, masks, and brushes that add and smooth', async ({ app, page }) => {
  const box = { shape: 'halfspace', center: [0, 0, 0], depth: 0.001, values: { length: 1 } };
  const at = await openBall(app, { volumes: [box] });
  await press(app, 'v', 'Shift+W');
  await app.ready();
  await click(app, at(60, 60));
  await press(app, 'l');
  await app.select('Brush mode', 'Subtract');
  await click(app, at(0, -100));
  await app.select('Brush mode', 'Smooth');
  await click(app, at(0, 0));
  await expect.poll(async () => (await volumesOf(app)).length).toBe(4);
  const [, whisker, less, smooth] = await volumesOf(app);
  expect(whisker).toMatchObject({ shape: 'tube', whisker: true });
  expect(less.blend).toBe('subtract');
  // Between the 0.4 above and the 1 below.
  expect(Math.abs(smooth.values.length - 0.7)).toBeLessThan(0.15);

  await press(app, 'a');
  await click(app, at(0, 0));
  await expect(page.getByText(/takes the whole model/)).toBeVisible();
  await app.open('public/samples/cube.obj');
  await page.getByRole('radio', { name: 'UV island' }).click();
  await click(app, at(0, 0));
  await expect(app.volume('UV island mask')).toBeVisible();
});

test('a reference picture stays with the project', async ({ app, page }) => {
  await openBall(app);
  const chosen = page.waitForEvent('filechooser');
  await app.choose('View', 'Reference picture…');
  await (
    await chosen
  ).setFiles({ name: 'fox.webp', mimeType: 'image/webp', buffer: readFileSync('public/presets/fox.webp') });
  const picture = page.getByAltText('Reference: fox.webp');
  await expect(picture).toHaveJSProperty('naturalWidth', 176);
  await app.reload();
  await expect(picture).toHaveJSProperty('naturalWidth', 176);
});
