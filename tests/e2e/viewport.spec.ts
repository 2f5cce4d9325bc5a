import { expect, test } from './app';

test.describe('a still view', () => {
  test.use({ refine: true });

  test('is refined, and then draws nothing', async ({ app, page }) => {
    await expect(app.viewport).toHaveAttribute('data-refined', 'true', { timeout: 90_000 });
    const draws = await page.evaluate(async () => {
      let count = 0;
      WebGL2RenderingContext.prototype.drawArrays = () => void count++;
      for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
      return count;
    });
    expect(draws).toBe(0);
  });
});

test.describe('a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('fits the editor on its screen, and applies a coat with its thumbnail', async ({ app, page }) => {
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect((await app.viewport.boundingBox())!.width).toBe(390);
    await page.getByRole('button', { name: 'Coats' }).tap();
    const coat = page.getByRole('button', { name: 'Sheep' });
    await expect.poll(() => coat.locator('img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
    await coat.tap();
    expect((await app.groom()).base.curl).toBeGreaterThan(0.5);
  });
});
