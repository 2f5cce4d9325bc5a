import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const REPORT_PEAK = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.log(process.resourceUsage().maxRSS))`;

let built: unknown;

/** Builds the command line, and runs it once among these files. It must write into the folder `out`. One core needs Linux. */
export function measureCommand(files: Record<string, string | Uint8Array>, line: string, onOneCore = false) {
  built ??= execFileSync('npx', ['tsx', 'scripts/build.ts', 'node']);
  const cwd = mkdtempSync(join(tmpdir(), 'pelage-bench-'));
  try {
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(cwd, name), contents);
    const args = ['--import', REPORT_PEAK, resolve('dist/node/cli.js'), ...line.split(' ')];
    const [program, ...rest] = [...(onOneCore ? ['taskset', '-c', '0'] : []), process.execPath, ...args];
    const start = performance.now();
    const peakMiB = Number(execFileSync(program, rest, { cwd, stdio: 'pipe' })) / 1024;
    const seconds = (performance.now() - start) / 1000;
    const sizes = readdirSync(join(cwd, 'out')).map((name) => statSync(join(cwd, 'out', name)).size);
    return { seconds, peakMiB, fileMiB: sizes.reduce((a, b) => a + b) / 2 ** 20 };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
