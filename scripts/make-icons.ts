/** Renders the installed app's icons from public/favicon.svg. */
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { launchOptions } from './find-browser.ts';

/** `share` is how much of the side the mark takes. A launcher crops a maskable icon to a shape of its own. */
const ICONS = [
  { name: 'icon-192', side: 192, share: 0.74, corner: 0.22 },
  { name: 'icon-512', side: 512, share: 0.74, corner: 0.22 },
  { name: 'maskable-512', side: 512, share: 0.56, corner: 0 },
];

const mark = `data:image/svg+xml;base64,${readFileSync('public/favicon.svg').toString('base64')}`;
const browser = await chromium.launch(launchOptions());
const page = await browser.newPage();
for (const { name, side, share, corner } of ICONS) {
  await page.setViewportSize({ width: side, height: side });
  await page.setContent(`
    <body style="margin: 0">
      <div style="height: 100vh; display: grid; place-items: center; background: #1e1f23; border-radius: ${corner * 100}%">
        <img src="${mark}" width="${side * share}" height="${side * share}">
      </div>
    </body>`);
  await page.screenshot({ path: `public/icons/${name}.png`, omitBackground: true });
}
await browser.close();
