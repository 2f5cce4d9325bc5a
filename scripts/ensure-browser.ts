// Makes sure that the tests have a browser: the user's own if there is one, and otherwise Playwright's.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from '@playwright/test';
import { findBrowser } from './find-browser';

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const own = findBrowser();
if (own && !existsSync(own))
  fail(`PELAGE_BROWSER is ${own}, but there is no such file. Give the browser's full path.`);
if (!own && !existsSync(chromium.executablePath())) {
  console.error("No Chrome or Chromium was found, so Playwright's will be installed.");
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
  const { status } = spawnSync(process.execPath, [playwright, 'install', 'chromium'], { stdio: 'inherit' });
  if (status !== 0) fail('That failed. Install Chrome or Chromium, or set PELAGE_BROWSER to its path.');
}
