import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './app';
import { changedShare } from './pixels';

const GROOM = {
  format: 'pelage-groom',
  version: 1,
  maxLength: 0.3,
  graph: {
    nodes: [
      { id: 'mesh', kind: 'mesh' },
      { id: 'distribute', kind: 'distribute', parameters: { count: 6000, points: 3 } },
      { id: 'output', kind: 'output' },
    ],
    links: [
      { from: 'mesh', to: 'distribute', input: 'surface' },
      { from: 'distribute', to: 'output' },
    ],
  },
};

test('strands show, take a brush stroke, and come back unchanged on undo', async ({ app, page }) => {
  const middle = await app.point(0.5, 0.5);
  const look = async (): Promise<Buffer> => {
    await app.ready();
    return page.screenshot({ clip: { x: middle.x - 120, y: middle.y - 40, width: 240, height: 80 } });
  };
  await app.open({ name: 'g.json', text: JSON.stringify(GROOM) });
  await page.getByRole('toolbar', { name: 'View' }).getByRole('button', { name: 'Strands' }).click();
  await page.getByRole('tab', { name: 'Scene' }).click();
  const withUndercoat = await look();
  await page.getByRole('switch', { name: 'Shells beneath' }).press('Space');
  const plain = await look();
  expect(changedShare(withUndercoat, plain)).toBeGreaterThan(0.02);
  const { violations } = await new AxeBuilder({ page }).include('[role=tabpanel]').analyze();
  expect(violations).toEqual([]);

  await app.viewport.press('p');
  await app.drag({ ...middle, x: middle.x - 100 }, { ...middle, x: middle.x + 100 });
  await app.viewport.press('Escape');
  await page.mouse.move(0, 0);
  expect(changedShare(plain, await look())).toBeGreaterThan(0.1);
  await app.viewport.press('Control+z');
  expect(changedShare(plain, await look())).toBeLessThan(0.005);
});
