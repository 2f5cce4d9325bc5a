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

function onPath(names: readonly string[]): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name)));
}

/** The browser named by PELAGE_BROWSER or found on PATH. Undefined leaves the choice to Playwright. */
export function findBrowser(): string | undefined {
  if (process.env.PELAGE_BROWSER) return process.env.PELAGE_BROWSER;
  return [...onPath(NAMES), ...USUAL_PLACES].find((path) => existsSync(path));
}

export function findFirefox(): string {
  const found =
    process.env.PELAGE_FIREFOX ?? onPath(['firefox-esr', 'firefox']).find((path) => existsSync(path));
  if (!found) throw new Error('No Firefox was found. Install it, or set PELAGE_FIREFOX to its path.');
  return found;
}

/** Software WebGL gives the same pixels on every machine. PELAGE_GPU=1 uses the real GPU instead. */
export function launchOptions(): { executablePath: string | undefined; args: string[] } {
  const graphics = process.env.PELAGE_GPU
    ? ['--enable-gpu', '--ignore-gpu-blocklist']
    : ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
  return { executablePath: findBrowser(), args: [...graphics, '--disable-quic'] };
}
