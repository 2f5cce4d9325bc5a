import { AxeBuilder } from '@axe-core/playwright';
import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { expect, test } from './app';
import { groomFile, sample } from './models';

test('exports can be cancelled, taken singly, packed and made for an engine', async ({ app }) => {
  const { page } = app;
  const dialog = page.getByRole('dialog');
  const downloads: string[] = [];
  page.on('download', (download) => downloads.push(download.suggestedFilename()));
  await app.open(sample('plane.obj'), groomFile({ base: { length: 0.2, density: 0 } }));

  await page.keyboard.press('Control+E');
  await app.select('Size', '8192');
  // The page must be the one that starts an export's workers, and it hears of their failures.
  await page.evaluate(() => {
    globalThis.Worker = new Proxy(Worker, {
      construct(Real, [url, options]) {
        if (!String(url).includes('export-worker')) return new Real(url, options);
        globalThis.Worker = Real;
        return new Real('missing.js', options);
      },
    });
  });
  await dialog.getByRole('button', { name: 'Export' }).click();
  await expect(page.getByText(/a worker failed to load/)).toBeVisible();

  await expect(dialog.getByRole('status')).toHaveText(/^Maps: about [\d.]+ MiB and \d+ (s|min)$/);
  await dialog.getByRole('button', { name: 'Export' }).click();
  await expect(dialog.getByRole('progressbar', { name: 'Baking' })).toBeVisible();
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect.poll(() => page.workers().filter((worker) => worker.url().includes('export')).length).toBe(0);

  await app.select('Size', '256');
  await dialog.getByRole('radio', { name: '16 bits' }).click();
  const single = await app.download(() =>
    dialog.getByRole('button', { name: 'Download length.png' }).click(),
  );
  const length = decode(single.bytes);
  expect(length).toMatchObject({ width: 256, depth: 16, channels: 1 });
  expect(length.data[128 * 257]).toBe(13107);

  await dialog.getByRole('radio', { name: '8 bits' }).click();
  await dialog.getByRole('button', { name: 'Channel packer' }).click();
  await dialog.getByRole('button', { name: 'Add a packed map' }).click();
  await dialog.getByRole('button', { name: 'Invert green' }).click();
  await app.select('Alpha', 'Density');
  expect((await new AxeBuilder({ page }).include('[role=dialog]').analyze()).violations).toEqual([]);
  await dialog.getByRole('button', { name: 'Close' }).click();

  const files = await app.exportZip({ preset: 'lilToon' });
  const maps = Object.keys(files).filter((name) => name.endsWith('.png'));
  expect(maps).toEqual([
    'FurVector.png',
    'FurLengthMask.png',
    'FurMask.png',
    'FurNoiseMask.png',
    'FurColor.png',
    'packed.png',
  ]);
  const middle = 128 * 257 * 4;
  expect([...decode(files['packed.png']).data.slice(middle, middle + 4)]).toEqual([51, 255, 0, 0]);
  expect(downloads).toEqual(['length.png', 'plane-liltoon.zip']);
});

test('Ship names each problem before the click, and downloads the model with its fur', async ({ app }) => {
  const { page } = app;
  const dialog = page.getByRole('dialog');
  const button = (name: string) => dialog.getByRole('button', { name, exact: true });
  const choose = (target: string) =>
    dialog.getByRole('radiogroup').getByText(target, { exact: true }).click();
  const stacked = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\nf 4/1 3/2 2/3';
  await app.open({ name: 'mat.obj', text: stacked }, groomFile({}));

  await page.getByRole('button', { name: 'Ship…' }).click();
  await choose('Quest');
  await expect(dialog.locator('[aria-current=true]')).toHaveText(['Excellent 7,500']);
  await expect(dialog.getByRole('listitem', { name: 'Overlapping UVs' })).toBeVisible();
  expect((await new AxeBuilder({ page }).include('[role=dialog]').analyze()).violations).toEqual([]);
  await button('Make fresh UVs').click();
  await expect(dialog.getByRole('list', { name: 'Problems' })).toBeHidden();

  await choose('glTF or VRM');
  await dialog.getByRole('spinbutton', { name: 'Budget' }).fill('1');
  await page.keyboard.press('Enter');
  await expect(button('Ship for any viewer')).toBeDisabled();
  await button('Raise it to 70,000').click();
  await app.select('Map size', '256');
  const model = await app.download(() => button('Ship for any viewer').click());
  expect([model.name, String(model.bytes.subarray(0, 4))]).toEqual(['mat.glb', 'glTF']);

  await app.choose('File', 'Ship');
  await expect(dialog.getByRole('radio', { name: /^glTF or VRM/ })).toBeChecked();
  await choose('Web page');
  const { name, bytes } = await app.download(() => button('Ship for the web').click());
  expect([name, Object.keys(unzipSync(bytes))]).toEqual([
    'mat-three.zip',
    ['mat.glb', 'index.html', 'pelage-three.js'],
  ]);
});

test('a picture has the chosen size and a clear background', async ({ app }) => {
  const { page } = app;
  await app.choose('File', 'Picture or video');
  const dialog = page.getByRole('dialog');
  for (const [name, side] of Object.entries({ Width: '160', Height: '120' })) {
    await dialog.getByRole('spinbutton', { name }).fill(side);
    await page.keyboard.press('Enter');
  }
  await dialog.getByText('Transparent background').click();
  const { name, bytes } = await app.download(() => dialog.getByRole('button', { name: 'Save PNG' }).click());
  const { data, ...picture } = decode(bytes);
  expect({ name, ...picture }).toMatchObject({ name: 'fox.png', width: 160, height: 120, channels: 4 });
  expect([data[3], data[(60 * 160 + 80) * 4 + 3]]).toEqual([0, 255]);
});
