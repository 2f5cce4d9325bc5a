import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** The browser named by PELAGE_BROWSER or found on PATH. Undefined leaves the choice to Playwright. */
export function findBrowser(): string | undefined {
  if (process.env.PELAGE_BROWSER) return process.env.PELAGE_BROWSER;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...USUAL_PLACES].find((path) => existsSync(path));
}

/** Software WebGL gives the same pixels on every machine. PELAGE_GPU=1 uses the real GPU instead. */
export function launchOptions(): { executablePath: string | undefined; args: string[] } {
  const graphics = process.env.PELAGE_GPU
    ? ['--enable-gpu', '--ignore-gpu-blocklist']
    : ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
  return { executablePath: findBrowser(), args: [...graphics, '--disable-quic'] };
}
