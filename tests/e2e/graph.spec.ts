import AxeBuilder from '@axe-core/playwright';
import type { Locator } from '@playwright/test';
import { findProperty, objectsOf, readAlembic } from '../unit/cache/read-alembic';
import { expect, test } from './app';

const GROOM = {
  format: 'pelage-groom',
  version: 1,
  maxLength: 0.05,
  graph: {
    nodes: [
      { id: 'mesh', kind: 'mesh', position: [0, 0] },
      { id: 'distribute', kind: 'distribute', position: [200, 0], parameters: { count: 400 } },
      { id: 'clump', kind: 'clump', position: [400, 0] },
      { id: 'output', kind: 'output', name: 'Fur', position: [700, 0] },
      { id: 'cut', kind: 'cut', position: [300, 130] },
    ],
    links: [
      { from: 'mesh', to: 'distribute', input: 'surface' },
      { from: 'distribute', to: 'clump', input: 'strands' },
      { from: 'clump', to: 'output', input: 'strands' },
    ],
  },
};

async function middleOf(locator: Locator) {
  const { x, y, width, height } = (await locator.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

test('a graph is edited, undone, kept and exported', async ({ app, page }) => {
  const node = (id: string) => page.getByTestId(`rf__node-${id}`);
  const socket = (id: string, name: string) => middleOf(node(id).locator(`[data-handleid=${name}]`));
  const link = (name: string) => page.locator(`.react-flow__edge[aria-label="${name}"]`);
  await app.open({ name: 'g.json', text: JSON.stringify(GROOM) });
  await app.showGraph();
  await expect(node('cut')).toBeVisible();
  await page.keyboard.press('2');

  // A loose node goes into the link that it is dropped on, and a cycle is refused.
  await app.drag(await middleOf(node('cut').locator('.card-amount')), await middleOf(link('Clump to Fur')));
  await expect(link('Cut to Fur')).toBeAttached();
  await app.drag(
    await middleOf(node('cut').locator('.card-amount')),
    await middleOf(page.locator('.react-flow__attribution')).then(({ x, y }) => ({ x: x - 130, y: y - 30 })),
  );
  await app.drag(await socket('cut', 'out'), await socket('clump', 'attractors'));
  await expect(page.getByText(/That makes a cycle/)).toBeVisible();

  await node('distribute').locator('.card-note').click();
  await page.keyboard.press('Tab');
  await page.keyboard.type('curl');
  await expect(page.getByRole('menuitem', { name: 'Curl' })).toHaveAttribute('data-focused');
  await page.keyboard.press('Enter');
  await expect(link('Distribute to Curl')).toBeAttached();

  await page.getByRole('button', { name: 'Drive amount' }).click();
  await page.getByRole('menuitem', { name: 'Stiffness' }).click();
  await page.locator('.ramp-plot').click();
  await page.getByRole('slider', { name: 'Key 1' }).press('Shift+ArrowUp');
  expect(
    (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
  ).toEqual([]);

  await node('clump').locator('.card-amount').click();
  await page.keyboard.press('m');
  await page.keyboard.press('Delete');
  await expect(link('Curl to Cut')).toBeAttached();
  await page.keyboard.press('Control+Z');
  await expect(node('clump')).toHaveAccessibleName('Clump, bypassed');
  await node('clump').locator('.card-amount').click();
  await page.keyboard.press('v');
  await expect(page.getByText('Showing only “Clump”')).toBeVisible();

  const { graph } = await app.groom();
  expect(graph.nodes.at(-1).parameters.amount).toMatchObject({
    driver: 'stiffness',
    ramp: [
      [0, 0.1],
      [0.25, 1],
      [expect.closeTo(0.5, 1), expect.closeTo(0.5, 1)],
    ],
  });

  // The graph's own number arrives after the field has the focus, and typing still replaces it.
  const letCount = await app.holdJob('countGrooms');
  await page.keyboard.press('Control+E');
  const points = page.getByRole('spinbutton', { name: 'Points a curve' });
  await points.click();
  await expect(points).toHaveValue('');
  await letCount();
  await expect(points).toHaveValue('9');
  await page.keyboard.type('4');
  const { name, bytes } = await app.download(() =>
    page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true }).click(),
  );
  const archive = readAlembic(bytes);
  expect([name, objectsOf(archive.top).at(-1)?.path]).toEqual(['fox-strands.abc', '/groom/Fur']);
  expect(findProperty(archive, '/groom/Fur', 'nVertices').samples[0].values).toEqual(Array(400).fill(4));
});

test('the graph says how many strands grow, and a count changes its meaning', async ({ app, page }) => {
  await app.open({ name: 'g.json', text: JSON.stringify({ ...GROOM, base: { density: 0.25 } }) });
  await app.showGraph();
  const card = page.getByTestId('rf__node-distribute').locator('.card-note');
  await expect(card).toHaveText('Up to 400 · Random');
  await expect(page.locator('.graph-status')).toHaveText('1 coat · about 100 strands');

  await card.click();
  await page.getByRole('switch', { name: 'Exact count' }).press('Space');
  await expect(card).toHaveText('100 · Random');
  await expect(page.locator('.graph-status')).toHaveText('1 coat · 100 strands');

  const output = page.getByTestId('rf__node-output');
  await output.locator('.card-note').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  for (const key of ['M', 'v', 'Backspace', 'Enter', 'm']) await page.keyboard.press(key);
  await expect(output).toHaveAccessibleName('M, bypassed');
  await expect(output.locator('.card-note')).toHaveText('Not drawn or exported');
});

test('the Coats panel makes the common changes with no graph on show', async ({ app, page }) => {
  await app.open({ name: 'g.json', text: JSON.stringify(GROOM) });
  await page.getByRole('radio', { name: 'Coats' }).click();
  await app.viewport.press('2');
  await app.choose('Add a step', /^Curl/);
  await page.getByRole('button', { name: 'Remove Clump' }).click();
  for (const [name, value] of Object.entries({ Count: '250', Curl: '0.25' })) {
    await page.getByRole('spinbutton', { name, exact: true }).fill(value);
    await page.keyboard.press('Enter');
  }
  await expect(page.locator('.react-flow')).toBeHidden();
  const { nodes, links } = (await app.groom()).graph;
  expect(nodes.find(({ id }) => id === 'distribute').parameters.count).toBe(250);
  const curl = nodes.find(({ kind }) => kind === 'curl');
  expect(curl.parameters.amount.value ?? curl.parameters.amount).toBe(0.25);
  expect(links.map(({ from, to }) => `${from} ${to}`).sort()).toEqual([
    `${curl.id} output`,
    `distribute ${curl.id}`,
    'mesh distribute',
  ]);
});
