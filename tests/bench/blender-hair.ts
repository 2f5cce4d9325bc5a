import { execFileSync } from 'node:child_process';

const SCRIPT = 'tests/bench/blender-hair.py';

/** The median time, in milliseconds, that Blender's particle hair takes after a change of clump amount. */
export function timeBlender(threads: number): number {
  const flags = ['-b', '--factory-startup', '-t', `${threads}`, '--python-exit-code', '1', '-P', SCRIPT];
  const output = execFileSync('blender', flags, { encoding: 'utf8' });
  const [, median] = /clump edit median=(\d+)/.exec(output) ?? [];
  if (!median) throw new Error(`Blender printed no time:\n${output}`);
  return Number(median);
}
