import { App, expect, test } from './app';
import { namedGroom } from './models';

test('without WebGL2 the page says so, and still exports', async ({ page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (
      this: HTMLCanvasElement,
      kind: string,
      options: unknown,
    ) {
      return kind.startsWith('webgl') ? null : getContext.call(this, kind, options);
    } as typeof getContext;
  });
  await page.goto('./');
  await expect(page.getByText(/WebGL ?2/).first()).toBeVisible();
  await expect(page.getByRole('button', { name: 'Export…' })).toBeEnabled();
  expect(Object.keys(await new App(page).exportZip())).toContain('length.png');
});

test.describe('installed', () => {
  test.use({ serviceWorkers: 'allow' });

  test('works offline, with code, samples and a manual that it has not used before', async ({
    app,
    context,
  }) => {
    await expect
      .poll(() => app.page.evaluate(() => navigator.serviceWorker.controller?.state))
      .toBe('activated');
    await app.open({
      name: 'flat.obj',
      text: 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3',
    });
    await context.setOffline(true);
    await (await context.newCDPSession(app.page)).send('Network.clearBrowserCache');
    await app.reload();

    await app.choose('Samples', 'Cube');
    // With no UVs it needs the unwrapper's WebAssembly.
    const tent = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4';
    await app.open({ name: 'tent.obj', text: tent }, namedGroom('Offline'));
    const names = Object.keys(await app.exportZip());
    expect(names).toEqual(
      expect.arrayContaining(['length.png', 'groom.json', expect.stringMatching(/\.obj$/)]),
    );
    await expect(app.page.getByRole('alert')).toHaveCount(0);

    const [manual] = await Promise.all([context.waitForEvent('page'), app.choose('Help', 'Tutorial')]);
    await manual
      .getByRole('navigation')
      .getByRole('link', { name: 'An animal for the web or Godot' })
      .click();
    await expect
      .poll(() =>
        manual
          .locator('img')
          .first()
          .evaluate((image) => image.naturalWidth),
      )
      .toBeGreaterThan(0);
  });
});
