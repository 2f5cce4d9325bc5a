import { objOf } from '../unit/hair/curve-files';
import { click, expect, openBall, press, RADIUS, test } from './tools-scene';

/** Sixty hairs on the top of the ball. */
const CURVES = Array.from({ length: 60 }, (_, i) => {
  const [out, turn] = [0.09 * Math.sqrt(i + 0.5), i * 2.4];
  const way = [Math.sin(out) * Math.cos(turn), Math.cos(out), Math.sin(out) * Math.sin(turn)];
  return [1, 1.2, 1.4].map((times) => way.map((x) => x * RADIUS * times));
});
const kindsIn = ({ graph }) => graph.nodes.map(({ kind }) => kind);

test('dropped curves become hair that is combed, parted and tied, a stroke at a time', async ({
  app,
  page,
}) => {
  const at = await openBall(app);
  await app.open({ name: 'crest.obj', bytes: objOf(CURVES.map((curve) => curve.toReversed())) });
  await page.getByRole('button', { name: 'Fix and import' }).click();
  await expect(page.getByRole('button', { name: 'Comb', exact: true })).toHaveAttribute(
    'aria-pressed',
    'true',
  );
  await press(app, '2', 'v');
  await app.ready();
  const imported = await app.groom();
  expect(kindsIn(imported)).toContain('guides');

  await page.getByRole('button', { name: 'Dismiss', exact: true }).click();
  await app.drag(at(-20, -170), at(80, -170));
  expect((await app.groom()).guides.offsets).not.toBe(imported.guides.offsets);
  await press(app, 'Control+z');
  expect(await app.groom()).toEqual(imported);

  await press(app, 'Shift+P');
  await app.drag(at(0, -120), at(0, -180));
  await press(app, 'Shift+T');
  await click(app, at(0, -100));
  await press(app, 'a');
  await app.drag(at(0, 60), at(120, 160));
  const styled = await app.groom();
  expect([styled.partings.length, kindsIn(styled).includes('tie')]).toEqual([1, true]);
  await expect(page.getByText('Show 61 guides')).toBeVisible();
  await app.reload();
  await expect(page.getByRole('radio', { name: 'Hair', exact: true })).toBeChecked();
  expect(await app.groom()).toEqual(styled);

  await press(app, 'Shift+K');
  const panel = page.getByRole('region', { name: 'Cards' });
  await panel.getByRole('spinbutton', { name: 'Budget' }).fill('600');
  await press(app, 'Enter');
  await expect(panel.getByRole('status')).toContainText(/^(59\d|600) triangles.*Outline match \d+/, {
    timeout: 60_000,
  });
});
