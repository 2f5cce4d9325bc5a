import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/find-browser.ts';

const port = process.env.PELAGE_PORT ?? '4178';
const folder = process.env.PELAGE_APP ?? 'dist/app';
// Every test runs under a sub-path, so that an absolute URL cannot go unnoticed.
const path = '/some/sub-path/';
const url = `http://127.0.0.1:${port}${path}`;
const launch = launchOptions();
// Otherwise SwiftShader paints the whole page too, and the tests take half as long again.
if (!process.env.PELAGE_GPU) launch.args.push('--disable-gpu-compositing');

export default defineConfig({
  testDir: 'tests/e2e',
  // Software WebGL uses every core while it draws; a second worker fills the gaps.
  workers: 2,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: url,
    viewport: { width: 1100, height: 680 },
    // A quarter of the pixels to draw.
    deviceScaleFactor: 0.5,
    contextOptions: { reducedMotion: 'reduce' },
    serviceWorkers: 'block',
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: launch,
  },
  webServer: {
    command: `npx vite preview --outDir "${folder}" --base ${path} --host 127.0.0.1 --port ${port} --strictPort`,
    url,
  },
});
