// The built command line writes 5M strands to Alembic. The ratio is the 2 GiB allowed over its peak memory.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const COUNT = 5_000_000;
const ALLOWED_MIB = 2048;
const GROOM = { format: 'pelage-groom', version: 1, maxLength: 0.05, base: { clumping: 0.6, scraggle: 0.3 } };
const REPORT_PEAK = `data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS))`;

export default function run() {
  execFileSync('npx', ['tsx', 'scripts/build.ts', 'node']);
  const folder = mkdtempSync(join(tmpdir(), 'pelage-bench-'));
  const [groom, out] = ['groom.json', 'strands.abc'].map((name) => join(folder, name));
  try {
    writeFileSync(groom, JSON.stringify(GROOM));
    const command = [
      'dist/node/cli.js',
      'strands',
      'public/samples/fox.obj',
      groom,
      '--out',
      out,
      '--count',
      `${COUNT}`,
    ];
    const start = performance.now();
    const peakMiB = Number(execFileSync(process.execPath, ['--import', REPORT_PEAK, ...command])) / 1024;
    const figures = {
      seconds: (performance.now() - start) / 1000,
      peakMiB,
      fileMiB: statSync(out).size / 2 ** 20,
    };
    console.table({ [`${COUNT} strands of 9 points`]: figures });
    return { ...figures, ratio: ALLOWED_MIB / peakMiB };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
