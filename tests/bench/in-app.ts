import { execFileSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { launchOptions } from '../../scripts/find-browser';

/** Serves the built site, or the one in PELAGE_APP. `work` gets a function that opens it for a first-time visitor. */
export async function withSite(work) {
  const outDir = process.env.PELAGE_APP ?? 'dist/app';
  if (!process.env.PELAGE_APP) execFileSync('npx', ['tsx', 'scripts/build.ts', '--if-stale']);
  const server = await preview({
    configFile: false,
    logLevel: 'error',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await chromium.launch(launchOptions());
  const [baseURL] = server.resolvedUrls.local;
  try {
    return await work(async (options = {}) => {
      const context = await browser.newContext({
        baseURL,
        serviceWorkers: 'block',
        reducedMotion: 'reduce',
        viewport: { width: 1100, height: 680 },
        ...options,
      });
      // tsx names the functions that are sent to the page.
      await context.addInitScript('globalThis.__name = (named) => named');
      return context.newPage();
    });
  } finally {
    await browser.close();
    await server.close();
  }
}
