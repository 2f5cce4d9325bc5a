import AxeBuilder from '@axe-core/playwright';
import { unzipSync } from 'fflate';
import { createGroom } from '../../src/core/document/create';
import { writeGroom } from '../../src/io/groom/write-groom';
import { chainGraph } from '../../src/core/document/graph/default-graph';
import { expect, test } from './app';
import { changedShare, findPixels } from './pixels';

/** How far the worm's top is to the right of its foot, as a share of the picture's width. */
function leanOf(picture: Uint8Array) {
  const worm = findPixels(picture, (red, _, blue) => red > blue + 40);
  const quarter = Math.floor(worm.length / 4);
  const middleOf = (part: typeof worm) => part.reduce((sum, { x }) => sum + x, 0) / part.length;
  return middleOf(worm.slice(0, quarter)) - middleOf(worm.slice(-quarter));
}

test.use({ gpu: true });

test('an artist plays a clip, overrides its wind, reopens it and exports its caches', async ({
  app,
  page,
}) => {
  const graph = chainGraph([
    { id: 'mesh', kind: 'mesh' },
    { id: 'roots', kind: 'distribute', parameters: { count: 2000 } },
    { id: 'out', kind: 'output' },
  ]);
  const groom = createGroom(0.3, { graph });
  await app.open('tests/fixtures/models/worm.glb', { name: 'fur.json', text: writeGroom(groom) });
  await page.getByRole('treeitem', { name: 'Base' }).click();
  // The solver fails to load, once. The swing that is checked below comes from its second start.
  await page.route(/hair-worker/, (route) => route.abort(), { times: 1 });
  await page.keyboard.press('9');
  await page.getByRole('button', { name: 'Try again' }).click();
  const playhead = page.getByRole('slider', { name: 'Playhead' });
  await expect(playhead).toHaveValue('0');
  expect(Math.abs(leanOf(await app.picture()))).toBeLessThan(0.01);
  await page.getByRole('button', { name: 'Loop' }).click();
  await page.getByRole('button', { name: 'Play the clip' }).click();
  await expect(playhead).toHaveValue('12');
  await expect(page.getByRole('button', { name: 'Play the clip' })).toBeVisible();
  await page.keyboard.press(',');
  await expect(playhead).toHaveValue('11');
  expect(leanOf(await app.picture())).toBeGreaterThan(0.05);

  await page.keyboard.press('0');
  const swung = await app.picture();
  await page.getByRole('radio', { name: 'Fast' }).click();
  await expect.poll(async () => changedShare(swung, await app.picture())).toBeGreaterThan(0.015);
  await page.getByRole('radio', { name: 'Dynamic' }).click();
  await page.keyboard.press('1');

  await page.getByRole('radio', { name: 'This clip' }).click();
  await page.locator('input[aria-label="Wind"]').fill('0.4');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Animation overrides 1 setting.')).toBeVisible();
  expect((await new AxeBuilder({ page }).include('main').analyze()).violations).toEqual([]);
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await app.reload();

  await page.keyboard.press('9');
  await page.getByRole('button', { name: 'Export caches' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('spinbutton', { name: 'Count' }).fill('300');
  const { name, bytes } = await app.download(() =>
    dialog.getByRole('button', { name: 'Export', exact: true }).click(),
  );
  const files = unzipSync(bytes);
  expect([name, ...Object.keys(files)]).toEqual([
    'worm-Animation.zip',
    'hair.abc',
    'skin.abc',
    'report.json',
  ]);
  expect(JSON.parse(new TextDecoder().decode(files['report.json']))).toMatchObject({
    last: 12,
    strands: 300,
    dynamics: { windStrength: 0.4 },
  });
});
