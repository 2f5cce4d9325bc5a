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
