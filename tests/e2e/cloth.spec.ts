import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './app';
import { findPixels } from './pixels';

const isCloth = (red: number, _: number, blue: number) => blue > red + 40;

/** A level square of cloth, of 8 by 8 quads and one face with no area. */
function cape(y: number): { name: string; text: string } {
  const cells = Array.from({ length: 81 }, (_, i) => [i % 9, Math.floor(i / 9), i + 1]);
  const lines = [
    ...cells.map(([i, j]) => `v ${(i - 4) / 8} ${y} ${(j - 4) / 8}`),
    ...cells.flatMap(([i, j, v]) => (i < 8 && j < 8 ? `f ${v} ${v + 9} ${v + 10} ${v + 1}` : [])),
    'f 1 2 3',
  ];
  return { name: 'cape.obj', text: lines.join('\n') };
}

test('a garment is draped, pinned, kept, and refused inside the body', async ({ app, page }) => {
  await page.keyboard.press('2');
  await app.choose('View', 'Volume outlines');
  expect(findPixels(await app.picture(), isCloth)).toEqual([]);
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    app.choose('Put on a hat or a garment', 'Add a garment…'),
  ]);
  const { name, text } = cape(0.62);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  const drape = page.getByRole('group', { name: 'Drape test' });
  await expect(drape).toContainText(/stretched by at most [0-2]\.\d%/, { timeout: 60_000 });
  await expect(drape).toContainText('1 polygon with no area, starting with face 65');
  // Level, the cape would end above the sphere's shoulders. Draped, its corners hang down past them.
  const hanging = findPixels(await app.picture(), isCloth).filter(({ y }) => y > 0.3);
  expect(hanging.length).toBeGreaterThan(700);

  await page.getByRole('button', { name: 'Edit the pins' }).click();
  await expect(page.locator('input[aria-label="Radius"]')).toBeVisible();
  await app.select('Fabric', 'Denim');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await page.keyboard.press('Control+Z');
  await expect(page.getByRole('button', { name: /Fabric$/ })).toContainText('Cotton');

  const height = page.getByRole('group', { name: 'Place' }).locator('input').nth(1);
  await height.fill('0.2');
  await height.blur();
  await expect(drape).toContainText('cape.obj: the garment starts inside the body');
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await app.reload();
  await page.getByRole('button', { name: 'cape', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Add a pin' })).toBeVisible();
});

test('a shot check goes to its frame', async ({ app, page }) => {
  await page.keyboard.press('2');
  const triangle = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  // It stands still, and at half a second is somewhere else.
  const numbers = Float32Array.of(...triangle, 0, 0.5, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1);
  const view = (first: number, count: number) => ({
    buffer: 0,
    byteOffset: first * 4,
    byteLength: count * 4,
  });
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    buffers: [
      {
        byteLength: numbers.byteLength,
        uri: `data:application/octet-stream;base64,${Buffer.from(numbers.buffer).toString('base64')}`,
      },
    ],
    bufferViews: [view(0, 9), view(9, 3), view(12, 9)],
    accessors: ['VEC3', 'SCALAR', 'VEC3'].map((type, bufferView) => ({
      bufferView,
      type,
      componentType: 5126,
      count: 3,
    })),
    animations: [
      {
        name: 'Cut',
        samplers: [{ input: 1, output: 2, interpolation: 'STEP' }],
        channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
      },
    ],
  };
  await app.open({ name: 'cut.gltf', text: JSON.stringify(gltf) });
  await page.keyboard.press('9');
  await page.getByRole('button', { name: 'Shot checks' }).click();
  await page
    .getByRole('listitem', { name: 'The skin jumps' })
    .getByRole('button', { name: 'Show frame 12' })
    .click();
  await page.getByRole('button', { name: 'Timeline' }).click();
  await expect(page.getByRole('slider', { name: 'Playhead' })).toHaveValue('12');
});
