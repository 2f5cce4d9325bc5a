// Loads a large OBJ with Pelage and with three's OBJLoader, each run in a process of its own.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SIDE = 1000;
const RUNS = 3;

/** A torus of 2 × side² triangles, with UVs and normals, printed as Blender does. */
function writeTorus(path: string, side: number) {
  const fixed = (numbers: number[], digits: number) =>
    numbers.map((value) => value.toFixed(digits)).join(' ');
  const writeRows = (count: number, line: (i: number, j: number) => string) => {
    for (let i = 0; i < count; i++)
      appendFileSync(path, Array.from({ length: count }, (_, j) => line(i, j)).join(''));
  };
  const around = (i: number, j: number, ring: number, tube: number) => {
    const [a, b] = [(2 * Math.PI * i) / side, (2 * Math.PI * j) / side];
    const radius = ring + tube * Math.cos(b);
    return [radius * Math.cos(a), radius * Math.sin(a), tube * Math.sin(b)];
  };
  const corner = (i: number, j: number) =>
    Array(3)
      .fill(i * (side + 1) + j + 1)
      .join('/');
  writeRows(side + 1, (i, j) => `v ${fixed(around(i, j, 1, 0.4), 6)}\n`);
  writeRows(side + 1, (i, j) => `vt ${fixed([i / side, j / side], 6)}\n`);
  writeRows(side + 1, (i, j) => `vn ${fixed(around(i, j, 0, 1), 4)}\n`);
  writeRows(side, (i, j) => {
    const [a, b, c, d] = [corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)];
    return `f ${a} ${b} ${c}\nf ${a} ${c} ${d}\n`;
  });
}

interface Run {
  ms: number;
  peakMiB: number;
  triangles: number;
}

function runOnce(loader: string, warmUp: string, file: string): Run {
  const script = fileURLToPath(new URL('obj-load-once.ts', import.meta.url));
  const flags = ['--max-old-space-size=8192', '--import', 'tsx'];
  return JSON.parse(
    execFileSync(process.execPath, [...flags, script, loader, warmUp, file], { encoding: 'utf8' }),
  );
}

function summarise(runs: Run[]) {
  if (runs.some(({ triangles }) => triangles !== 2 * SIDE * SIDE))
    throw new Error('A loader lost triangles.');
  const middle = (key: keyof Run) => Math.round(runs.map((run) => run[key]).sort((a, b) => a - b)[RUNS >> 1]);
  return { ms: middle('ms'), peakMiB: middle('peakMiB') };
}

export default async function () {
  const folder = mkdtempSync(join(tmpdir(), 'pelage-obj-load-'));
  try {
    const [warmUp, file] = [join(folder, 'small.obj'), join(folder, 'large.obj')];
    writeTorus(warmUp, 100);
    writeTorus(file, SIDE);
    // Taking turns spreads any change in the machine's load over both.
    const rounds = Array.from({ length: RUNS }, () =>
      ['pelage', 'three'].map((name) => runOnce(name, warmUp, file)),
    );
    const [pelage, three] = [0, 1].map((i) => summarise(rounds.map((round) => round[i])));
    const megabytes = Math.round(statSync(file).size / 1e6);
    console.log(`2,000,000 triangles with UVs and normals, ${megabytes} MB, medians of ${RUNS} runs`);
    console.table({ Pelage: pelage, "three's OBJLoader": three });
    return { ratio: three.ms / pelage.ms, memoryRatio: three.peakMiB / pelage.peakMiB, pelage, three };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
