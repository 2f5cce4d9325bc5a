import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const SCRIPT = process.env.PELAGE_BLENDER_BASELINE ?? '../shared/tools/blender_hair_baseline.py';

/** The median CPU time, in milliseconds, that Blender's particle hair takes after a change of clump amount. */
export function timeBlender(): number {
  if (!existsSync(SCRIPT))
    throw new Error(`${SCRIPT} is missing. Set PELAGE_BLENDER_BASELINE to the Blender script.`);
  const flags = ['-b', '--factory-startup', '-t', '1', '--python-exit-code', '1', '-P', SCRIPT];
  const output = execFileSync('blender', flags, { encoding: 'utf8' });
  const [, median] = /clump edit CPU median=(\d+)/.exec(output) ?? [];
  if (!median) throw new Error(`Blender printed no time:\n${output}`);
  return Number(median);
}
