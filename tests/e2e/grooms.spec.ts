import { type App, expect } from './app';
import { sample } from './models';
import { probesOf, readMap } from './pixels';
import { openBall, test } from './tools-scene';

const groomRow = ({ page }: App, name: string) =>
  page.getByRole('button', { name: `Groom: ${name}`, exact: true });
const modelButton = ({ page }: App) => page.getByRole('button', { name: /^Model:/ });
const field = ({ page }: App, name: string) => page.getByRole('spinbutton', { name, exact: true });

async function type(app: App, name: string, text: string) {
  await field(app, name).click();
  await app.page.keyboard.type(text);
  await app.page.keyboard.press('Enter');
}

test('a second groom is added, painted, saved, reloaded and exported beside the first', async ({ app }) => {
  const { page } = app;
  const at = await openBall(app);
  await app.choose('New groom', 'Hair in one place');
  await expect(page.getByRole('textbox', { name: 'New name' })).toBeFocused();
  await page.keyboard.type('Brows\n');
  await app.drag(at(-40, 0), at(40, 0));
  await groomRow(app, 'Brows').click();
  await app.showPanel('Inspector');
  await type(app, 'Max length', '2cm');

  // Typing a name must never reach the shortcuts, of which Backspace deletes.
  await app.choose('Actions for Fur', 'Rename');
  await expect(page.getByRole('textbox', { name: 'New name' })).toBeFocused();
  await page.keyboard.press('Backspace');
  await page.keyboard.type('Scalp\n');
  await expect(field(app, 'Max length')).toHaveValue('50');

  const saved = await app.download(() => page.keyboard.press('Control+S'));
  await app.reload();
  await groomRow(app, 'Brows').click();
  await app.showPanel('Inspector');
  await expect(field(app, 'Max length')).toHaveValue('20');
  await app.choose('Samples', 'Plane');
  await expect(groomRow(app, 'Brows')).toBeHidden();
  await app.open(saved);

  const files = await app.exportZip();
  const probes = probesOf(sample('sphere.obj'));
  const covered = (name: string) =>
    probes.filter(({ uv }) => readMap(files[name])(uv) > 0.5).length / probes.length;
  expect(covered('Scalp/density.png')).toBe(1);
  expect(covered('Brows/density.png')).toBeGreaterThan(0.002);
  expect(covered('Brows/density.png')).toBeLessThan(0.1);
  expect(JSON.parse(Buffer.from(files['Brows/groom.json']).toString()).maxLength).toBe(0.02);

  await groomRow(app, 'Brows').click();
  await page.keyboard.press('m');
  await page.keyboard.press('Control+E');
  await expect(page.getByText('Hidden, and so left out: Brows.')).toBeVisible();
  await page.keyboard.press('Escape');
  await groomRow(app, 'Brows').click();
  await page.keyboard.press('Delete');
  await expect(groomRow(app, 'Brows')).toBeHidden();
  await page.keyboard.press('Control+Z');
  await expect(groomRow(app, 'Brows')).toHaveAttribute('aria-pressed', 'true');
});

test('a corrected unit and axis show in lengths, outlast a reload, and reach the strands', async ({
  app,
}) => {
  const { page } = app;
  await openBall(app);
  await modelButton(app).click();
  await app.select('Unit', 'Centimetres');
  await page.getByRole('radio', { name: 'Z', exact: true }).click();
  await page.keyboard.press('Escape');
  await app.reload();
  await expect(modelButton(app)).toContainText('cm · Z up');
  await app.showPanel('Inspector');
  await expect(field(app, 'Max length')).toHaveValue('0.50');

  await page.keyboard.press('Control+E');
  await page.getByRole('dialog').getByRole('radio', { name: 'Strands', exact: true }).click();
  await page.getByRole('radio', { name: 'USD' }).click();
  await type(app, 'Count', '123');
  const button = page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true });
  const text = (await app.download(() => button.click())).bytes.toString();
  expect(text).toMatch(/metersPerUnit = 0\.01\b/);
  expect(text).toMatch(/upAxis = "Z"/);
  expect(/curveVertexCounts = \[(.*?)\]/s.exec(text)![1].split(',')).toHaveLength(123);
});

test('a rigged model is groomed in its bind pose, and an undo puts it back', async ({ app }) => {
  const { page } = app;
  await app.open('tests/fixtures/models/worm.fbx');
  await modelButton(app).click();
  const before = await field(app, 'Height').inputValue();
  await page.getByRole('radio', { name: 'Bind' }).click();
  await expect(field(app, 'Height')).not.toHaveValue(before);
  await page.keyboard.press('Escape');
  await expect(modelButton(app)).toContainText('bind pose');
  await page.keyboard.press('Control+Z');
  await expect(modelButton(app)).not.toContainText('bind pose');
});
