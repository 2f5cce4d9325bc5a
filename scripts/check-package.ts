// Installs the package outside the checkout, from `npm pack` and from the last commit, and uses it as a stranger would.
import { strict as assert } from 'node:assert';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { build, preview } from 'vite';
import { readPng } from '../src/io/png-read';
import { launchOptions } from './find-browser';

/** It has no UVs, so baking it also needs the unwrapper's WebAssembly. */
const MESH = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n';
const GROOM = '{ "format": "pelage-groom", "version": 1, "maxLength": 0.1, "base": { "length": 0.2 } }';
const CONSUMER = `
import { bake, readGroom, readMesh, sampleField, type FieldSample } from 'pelage';

const { mesh } = await readMesh(new TextEncoder().encode(${JSON.stringify(MESH)}), 'square.obj');
const groom = readGroom(${JSON.stringify(GROOM)}, 'groom.json');
const [sample]: FieldSample[] = sampleField(groom, [{ position: [0, 0, 0] }]);
const { files } = await bake(mesh, groom, { size: 64, maps: ['length'] });
// @ts-expect-error The types are real ones, not any.
const wrong: string = groom.maxLength;
document.body.textContent = [sample.length.toFixed(1), wrong, files[0].path].join(' ');
`;

function run(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function install(folder: string, source: string): void {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  writeFileSync(join(folder, 'square.obj'), MESH);
  writeFileSync(join(folder, 'groom.json'), GROOM);
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
}

async function checkCommand(folder: string): Promise<void> {
  const pelage = join(folder, 'node_modules/.bin/pelage');
  run(
    folder,
    pelage,
    'bake',
    'square.obj',
    'groom.json',
    '--out',
    'maps',
    '--size',
    '256',
    '--threads',
    '2',
    '--furry-glb',
  );
  const { pixels } = readPng(readFileSync(join(folder, 'maps/length.png')), 'length.png');
  assert.equal(pixels[(128 * 256 + 128) * 4], 51 * 257);
  assert.equal(JSON.parse(run(folder, pelage, 'inspect', 'maps/fur.glb', '--json')).max[0], 1);

  const server = spawn(pelage, ['--port', '0'], { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [line] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
    const url = /http:\S+/.exec(String(line))?.[0] ?? assert.fail(`No address in: ${line}`);
    const script =
      /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())?.[1] ?? assert.fail('No script.');
    for (const path of [script, 'samples/fox.obj']) assert.ok((await fetch(new URL(path, url))).ok, path);
  } finally {
    server.kill();
  }
}

function checkInNode(folder: string): void {
  copyFileSync('docs/examples/bake.mjs', join(folder, 'bake.mjs'));
  assert.match(
    run(folder, process.execPath, 'bake.mjs', 'square.obj', 'groom.json', 'example'),
    /0\.020 long/,
  );
  assert.ok(existsSync(join(folder, 'example/FurVector.png')));
}

async function checkInBundler(folder: string): Promise<void> {
  writeFileSync(join(folder, 'consumer.ts'), CONSUMER);
  writeFileSync(
    join(folder, 'index.html'),
    '<body><script type="module" src="./consumer.ts"></script></body>',
  );
  run(
    folder,
    resolve('node_modules/.bin/tsc'),
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    'consumer.ts',
  );

  const config = { root: folder, configFile: false, logLevel: 'error' } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    page.on('pageerror', console.error);
    await page.goto(server.resolvedUrls?.local[0] ?? assert.fail('No address.'));
    await page.getByText('0.2 0.1 length.png').waitFor({ timeout: 60_000 });
  } finally {
    await browser.close();
    await server.close();
  }
}

const scratch = mkdtempSync(join(tmpdir(), 'pelage-package-'));
try {
  const tarball =
    run('.', 'npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', scratch)
      .trim()
      .split('\n')
      .at(-1) ?? '';
  const sources = { tarball: join(scratch, tarball), git: `git+${pathToFileURL(resolve('.'))}` };
  for (const [name, source] of Object.entries(sources)) {
    console.log(`Installing from ${source}`);
    install(join(scratch, name), source);
    await checkCommand(join(scratch, name));
    checkInNode(join(scratch, name));
  }
  await checkInBundler(join(scratch, 'tarball'));
  console.log('The package works from a tarball and from git, in Node and in a bundler.');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
