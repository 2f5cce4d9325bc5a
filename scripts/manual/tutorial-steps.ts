// Follows docs/tutorial.md, a step for each of its pictures.
import type { Page } from '@playwright/test';

/** Places on the sample, from the middle of the viewport, in viewport heights. The viewport must be wider than it is high. */
const CROWN = [-0.115, -0.2] as const;
const SHOULDER = [0.04, 0.11] as const;
const HIP = [0.145, 0.1] as const;

async function moveTo(page: Page, [x, y]: readonly [number, number], steps = 1): Promise<void> {
  const box = await page.getByTestId('viewport').boundingBox();
  if (!box) throw new Error('The viewport is not on show.');
  await page.mouse.move(box.x + box.width / 2 + x * box.height, box.y + box.height * (0.5 + y), { steps });
}

async function typeInto(page: Page, label: string, text: string): Promise<void> {
  const field = page.locator(`input[aria-label="${label}"]`);
  await field.fill(text);
  await field.blur();
}

async function addAttribute(page: Page, label: string, value: string): Promise<void> {
  await page.getByRole('button', { name: 'Add attribute' }).click();
  await page.getByRole('menuitem', { name: label, exact: true }).click();
  await typeInto(page, label, value);
}

export const TUTORIAL_STEPS: Readonly<Record<string, (page: Page) => Promise<void>>> = {
  async stripes(page) {
    await page.getByRole('radio', { name: 'Tiger' }).click();
  },
  async crest(page) {
    await moveTo(page, CROWN);
    await page.mouse.down();
    await page.mouse.up();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await typeInto(page, 'Radius', '50 mm');
    await addAttribute(page, 'Clumping', '0.8');
    await addAttribute(page, 'Inclination', '0.1');
    await addAttribute(page, 'Tip colour', '#fff3dc');
    await typeInto(page, 'Name', 'Crest');
  },
  async comb(page) {
    await page.keyboard.press('Escape');
    await page.keyboard.press('x');
    for (const brush of ['l', 'c']) {
      await page.keyboard.press(brush);
      await moveTo(page, HIP);
      await page.mouse.down();
      await moveTo(page, SHOULDER, 5);
      await page.mouse.up();
    }
    await page.keyboard.press('Shift+F');
  },
  async maps(page) {
    for (const key of ['Shift+F', 'Escape', 'Escape', '4']) await page.keyboard.press(key);
    await page.getByRole('button', { name: 'Length map' }).click();
  },
};
