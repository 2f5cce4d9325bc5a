import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { App, expect, test } from './app';
import { namedGroom, sample } from './models';
import { readKeys, writeStores } from './storage';

test('two tabs keep their own work, even a step made just before a reload', async ({ app, context }) => {
  await app.open(sample('plane.obj'), namedGroom('First tab'));

  // A page opened this way inherits session storage, as a duplicated tab does.
  const [page] = await Promise.all([
    context.waitForEvent('page'),
    app.page.evaluate(() => void open(location.href)),
  ]);
  const twin = new App(page);
  await twin.ready();
  await twin.volume('First tab').click();
  await page.keyboard.press('F2');
  await page.keyboard.type('Second tab');
  await page.keyboard.press('Enter');
  await twin.reload();
  await expect(twin.volume('Second tab')).toBeVisible();

  await app.page.bringToFront();
  await app.reload();
  await expect(app.volume('First tab')).toBeVisible();
  // The mesh and its source file, once for both tabs.
  expect(await readKeys(app.page, 'assets')).toHaveLength(2);

  await page.close();
  await app.choose('File', 'plane.obj');
  await expect(app.volume('Second tab')).toBeVisible();
});

test('a damaged autosave is kept, and one in the first format opens instead', async ({ app }) => {
  const fixture = readFileSync('tests/fixtures/autosave.v1.json', 'utf8');
  const [record] = Object.values<{ savedAt: number }>(JSON.parse(fixture).records);
  const damaged = { ...record, id: 'damaged', line: 'other', name: 'lost.obj', savedAt: record.savedAt + 1 };
  await writeStores(app.page, fixture);
  await writeStores(
    app.page,
    JSON.stringify({ records: { damaged, future: { version: 99 } }, grooms: { damaged: '{ "format' } }),
  );
  await app.reload();

  await expect(app.page.getByText(/autosave of lost\.obj.*has been kept/)).toBeVisible();
  expect(await app.groom()).toMatchObject({
    maxLength: 0.25,
    baseMaps: [{ attribute: 'density', image: 'thin.png' }],
    volumes: [{ name: 'Tuft' }],
  });
  await app.open(namedGroom('Later work'));
  expect(await readKeys(app.page, 'records')).toEqual(expect.arrayContaining(['damaged', 'future']));

  await app.choose('File', 'Projects and autosaves');
  const lost = app.page.getByRole('listitem', { name: 'lost.obj' });
  const { bytes } = await app.download(() => lost.getByRole('button', { name: 'Save this groom' }).click());
  expect(bytes.toString()).toBe('{ "format');
});

test('full storage is explained, and a project file takes the work out and back', async ({
  app,
  context,
  baseURL,
}) => {
  const { page } = app;
  const session = await context.newCDPSession(page);
  const { origin } = new URL(baseURL!);
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await app.open(sample('cube.obj'), namedGroom('Unsaved'));
  await expect(page.getByText(/storage is full/)).toBeVisible();
  await expect(page.getByRole('button', { name: 'Not saved' })).toBeVisible();
  const before = await app.exportZip();
  const project = await app.download(() => page.getByRole('button', { name: 'Save project file' }).click());
  expect(project.name).toBe('cube.pelage');

  await session.send('Storage.overrideQuotaForOrigin', { origin });
  await app.choose('Samples', 'Plane');
  await expect(page.getByRole('button', { name: 'Saved', exact: true })).toBeVisible();
  await app.open(project);
  expect(await app.exportZip()).toEqual(before);
});

test('what is typed without Enter is saved, and outlasts a reload as export settings do', async ({ app }) => {
  const { page } = app;
  const length = page.getByRole('spinbutton', { name: 'Length', exact: true });
  await app.showPanel('Inspector');
  await length.fill('0.6');
  const { bytes } = await app.download(() => page.keyboard.press('Control+S'));
  expect(JSON.parse(strFromU8(unzipSync(bytes)['grooms/1.json'])).base.length).toBe(0.6);

  await page.keyboard.press('Control+E');
  await app.select('Target', /lilToon/);
  await page.getByRole('spinbutton', { name: 'Padding' }).fill('21');
  await app.reload();
  await app.showPanel('Inspector');
  await expect(length).toHaveValue('0.60');
  await page.keyboard.press('Control+E');
  await expect(page.getByRole('button', { name: /Target$/ })).toContainText('lilToon');
  await expect(page.getByRole('spinbutton', { name: 'Padding' })).toHaveValue('21');
});

test('an autosave whose restoring killed the page is passed over, and kept', async ({ app, context }) => {
  await app.open(sample('plane.obj'), namedGroom('Earlier'));
  await app.open(sample('cube.obj'), namedGroom('Deadly'));
  await app.page.close();

  // Its workers never answer, so it is still restoring when it dies.
  const doomed = await context.newPage();
  await doomed.addInitScript(() => (Worker.prototype.postMessage = () => {}));
  await doomed.goto('./');
  await doomed.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes('restoring')));
  await doomed.waitForTimeout(500);
  const crashed = doomed.waitForEvent('crash');
  void (await context.newCDPSession(doomed)).send('Page.crash').catch(() => {});
  await crashed;
  await doomed.close();

  const next = await new App(await context.newPage()).start();
  await expect(next.page.getByText(/stopped while it was last restoring cube\.obj.*kept/)).toBeVisible();
  await expect(next.volume('Earlier')).toBeVisible();
  await next.choose('File', 'cube.obj');
  await expect(next.volume('Deadly')).toBeVisible();
});
