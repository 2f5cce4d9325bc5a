import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { expect, test, type App } from './app';

const sphere = (name: string, more = {}) => ({
  name,
  shape: 'sphere',
  center: [0, 0.3, 0],
  radius: 0.1,
  values: { length: 1 },
  ...more,
});

/** Opens a small groom on the sample, with the fur hidden, which keeps software rendering quick. */
async function openVolumes(app: App, volumes: object[]) {
  await app.page.keyboard.press('2');
  await app.open({
    name: 'test.json',
    text: JSON.stringify({ format: 'pelage-groom', version: 1, maxLength: 0.05, base: {}, volumes }),
  });
  await expect(row(app.page, volumes[0].name)).toBeVisible();
}

const row = (page: Page, name: string) => page.getByRole('treeitem', { name, exact: true });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const number = (page: Page, name: string) => page.getByRole('spinbutton', { name, exact: true });

async function expectRows(page: Page, names: string[]) {
  const read = () => page.getByRole('treeitem').evaluateAll((rows) => rows.map((each) => each.ariaLabel));
  await expect.poll(read).toEqual(['Base', ...names]);
}

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function type(field, text: string) {
  await field.click();
  await field.fill(text);
  await field.press('Enter');
}

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

test('the list renames, duplicates, reorders, groups, mutes, mirrors and deletes', async ({ app, page }) => {
  await openVolumes(app, [sphere('a'), sphere('b'), sphere('c')]);

  await row(page, 'a').dblclick();
  await page.keyboard.type('<b>mane');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Control+D');
  await expectRows(page, ['<b>mane', '<b>mane 2', 'b', 'c']);
  await page.keyboard.press('Delete');

  const top = await middleOf(row(page, '<b>mane'));
  await app.drag(await middleOf(row(page, 'c')), { x: top.x, y: top.y - 8 });
  await expectRows(page, ['c', '<b>mane', 'b']);

  await page.keyboard.press('End');
  await page.keyboard.press('Alt+ArrowUp');
  await page.keyboard.press('Shift+M');
  await page.keyboard.press('Shift+ArrowUp');
  await page.keyboard.press('Control+G');
  await expectRows(page, ['Layer', 'c', 'b', '<b>mane']);
  await type(number(page, 'Opacity'), '40%');

  await row(page, '<b>mane').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Mute' }).click();

  // Typed at once, as letters that would otherwise choose tools, mute and delete.
  await row(page, 'c').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  for (const key of ['c', 'm', 'x', 'Backspace', 'Enter']) await page.keyboard.press(key);
  await expectRows(page, ['Layer', 'cm', 'b', '<b>mane']);

  // A volume that is out of sight in a folded layer.
  await row(page, 'Layer').getByRole('button', { name: 'Fold' }).click();
  await app.viewport.press('F2');
  for (const key of ['c', 'Enter']) await page.keyboard.press(key);

  expect(await app.groom()).toMatchObject({
    layers: [{ name: 'Layer', opacity: 0.4 }],
    volumes: [
      { name: 'c', layer: 'Layer' },
      { name: 'b', layer: 'Layer', mirror: 'x' },
      { name: '<b>mane', enabled: false },
    ],
  });
});

test('the inspector types, drags and resets numbers, on one volume or several', async ({ app, page }) => {
  await openVolumes(app, [sphere('a'), sphere('b')]);
  await row(page, 'a').click();
  const length = number(page, 'Length');
  await type(length, '0,25');
  await expect(length).toHaveValue('0.25');

  const from = await middleOf(length);
  await app.drag(from, { x: from.x + 300, y: from.y });
  await expect(length).toHaveValue('1.00');
  await page.keyboard.press('Control+Z');
  await expect(length).toHaveValue('0.25');

  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x - 200, from.y);
  await expect(length).toHaveValue('0.00');
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expect(length).toHaveValue('0.25');

  // Typed letters are not shortcuts, and text that is no number is refused.
  await length.click();
  await page.keyboard.type('mc');
  await page.keyboard.press('Enter');
  await expect(length).toHaveAttribute('aria-invalid', 'true');
  await expect(button(page, 'Comb')).toHaveAttribute('aria-pressed', 'false');
  await button(page, 'Reset length').click();
  await expect(length).toHaveValue('0.50');

  await row(page, 'b').click({ modifiers: ['Control'] });
  await expect(length).toHaveAttribute('placeholder', 'Mixed');
  await app.choose('Add attribute', /^Curl/);
  await app.select('Shape', /^Box/);
  await app.select('Fill', /^Spots/);

  const box = { shape: 'box', size: [0.2, 0.2, 0.2], fill: { pattern: 'spots' } };
  expect((await app.groom()).volumes).toMatchObject([
    { ...box, values: { length: 0.5, curl: 0.8 } },
    { ...box, values: { length: 1, curl: 0.8 } },
  ]);
});

test('markings, a repeated layer and a custom channel reach the groom', async ({ app, page }) => {
  await openVolumes(app, [sphere('tuft', { radius: 0.02 })]);
  await row(page, 'Base').click();
  await button(page, 'Custom channels').click();
  await button(page, 'Add channel').click();
  await type(page.getByRole('textbox', { name: 'Name of channel 1' }), 'wet');
  await app.choose('Add pattern', /^Tiger/);

  await row(page, 'tuft').click();
  await app.choose('Add attribute', 'wet');
  await page.keyboard.press('Control+G');
  await page.getByRole('radio', { name: 'Scatter' }).click();
  await type(number(page, 'Count'), '6');
  await page.keyboard.press('Control+Z');
  await expect(number(page, 'Count')).toHaveValue('16');
  await page.keyboard.press('Control+Y');

  const { layers, volumes } = await app.groom();
  expect(layers.map(({ name, repeat }) => [name, repeat?.copies.length])).toEqual([
    ['Tiger', undefined],
    ['Layer', 5],
  ]);
  expect(volumes.slice(-2)).toMatchObject([
    { fill: { pattern: 'stripes' } },
    { name: 'tuft', channels: { wet: 1 } },
  ]);
});

test('any command is found by typing its name', async ({ app, page }) => {
  await page.keyboard.press('2');
  await page.keyboard.press('Control+K');
  await page.keyboard.type('whisk');
  await expect(page.getByRole('menuitem').first()).toContainText('Whisker');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await app.command('capsule');
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue('Capsule');
});

test('a list of ten thousand volumes draws only the rows in view', async ({ app, page }) => {
  await openVolumes(
    app,
    Array.from({ length: 10_000 }, (_, i) => sphere(`v${i}`, { enabled: false })),
  );
  await page.getByRole('tree').press('End');
  await expect(row(page, 'v9999')).toBeInViewport();
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue('v9999');
  expect(await page.getByRole('treeitem').count()).toBeLessThan(60);
});

test('every panel passes axe, and the view is remembered', async ({ app, page }) => {
  await expectAccessible(page);
  const tools = (await page.getByRole('toolbar', { name: 'Tools' }).boundingBox())!;
  expect(tools.x + tools.width).toBeLessThanOrEqual((await app.point(0, 0)).x);
  await button(page, 'Dismiss the hint').click();
  await page.keyboard.press('2');

  // By keyboard alone: add a volume, then unfold the rest of its settings.
  await button(page, 'Add').press('Enter');
  await page.getByRole('menuitem', { name: /^Sphere/ }).press('Enter');
  await button(page, 'Advanced').press('Space');
  await page.keyboard.press('p');
  await page.keyboard.press('4');
  await expect(page.getByRole('switch', { name: 'Invert' })).toBeAttached();
  await expectAccessible(page);

  await page.keyboard.press('5');
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'Inspector' }).press('ArrowRight');
  await expectAccessible(page);
  await page.keyboard.press('ArrowRight');
  await number(page, 'Exposure').press('ArrowUp');
  await expectAccessible(page);
  await page.getByRole('tree').press('?');
  await expect(page.getByRole('dialog', { name: 'Shortcuts' })).toContainText('Duplicate');
  await expectAccessible(page);

  await app.reload();
  await page.getByRole('tab', { name: 'Scene' }).click();
  await expect(number(page, 'Exposure')).toHaveValue('0.1');
  await expect(button(page, 'Length map')).toBeVisible();
  await expect(button(page, 'Dismiss the hint')).toBeHidden();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('the viewport comes first, and the panels take turns under it', async ({ app }) => {
    const { page } = app;
    const height = async () => (await page.getByRole('region', { name: 'Viewport' }).boundingBox())!.height;
    expect(await height()).toBeGreaterThan(700);
    await expect(button(page, 'Ship…')).toBeInViewport({ ratio: 1 });
    const sizes = await page
      .getByRole('button')
      .evaluateAll((all) =>
        all
          .filter((each) => !each.matches('.link'))
          .map((each) => Math.min(each.offsetWidth, each.offsetHeight)),
      );
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(40);

    await button(page, 'Volumes').tap();
    await button(page, 'Add').tap();
    await page.getByRole('menuitem', { name: /^Capsule/ }).tap();
    await button(page, 'Inspector').tap();
    await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue('Capsule');
    await number(page, 'Length').tap();
    await expect(number(page, 'Length')).toBeFocused();
    expect(await height()).toBeGreaterThan(844 * 0.4);
    await expectAccessible(page);

    await button(page, 'Presets').tap();
    const thumbnail = button(page, 'Sheep').locator('img');
    await expect.poll(() => thumbnail.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
    await button(page, 'Presets').last().tap();
    await expect.poll(height).toBeGreaterThan(700);
    expect(await page.evaluate(() => document.body.scrollWidth)).toBe(390);

    // No control of the top bar lies on another, at any width.
    for (const width of [320, 700, 740, 860, 960, 1200]) {
      await page.setViewportSize({ width, height: 360 });
      const covered = () =>
        page.locator('.top-bar button').evaluateAll((all) => {
          const boxes = all.map((each) => each.getBoundingClientRect());
          const meet = (a, b) =>
            a !== b && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.abs(a.y - b.y) < 20;
          return all
            .filter((_, i) => boxes.some((other) => meet(boxes[i], other)))
            .map((each) => each.ariaLabel ?? each.textContent);
        });
      await expect.poll(covered, { message: `${width} wide`, timeout: 10_000 }).toEqual([]);
    }
  });
});
