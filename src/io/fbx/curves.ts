import { numbersOf, type FbxNode } from './tree';

export const TICKS_A_SECOND = 46_186_158_000;
const [CONSTANT, CUBIC] = [0x2, 0x8];
/** Between keys that are farther apart than this, a curve is also sampled: angles and tangents do not blend linearly. */
const LONGEST_GAP = 1 / 23;
const MOST_SAMPLES_A_GAP = 600;
/** How long a stepped key takes to jump, in seconds. */
const JUMP = 1e-3;

/** One animated number. */
export interface Curve {
  /** In seconds. */
  readonly times: Float64Array;
  readonly values: Float64Array;
  readonly flags: Uint32Array;
  /** Two numbers a key: the slope that leaves it, and the one that arrives at the next. */
  readonly slopes: Float64Array;
}

/** Undefined if it has no keys. */
export function readCurve(node: FbxNode): Curve | undefined {
  const ticks = numbersOf(node, 'KeyTime');
  const values = numbersOf(node, 'KeyValueFloat');
  if (!ticks?.length || values?.length !== ticks.length) return undefined;
  const flags = new Uint32Array(ticks.length);
  const slopes = new Float64Array(ticks.length * 2);
  const [kinds, data] = ['KeyAttrFlags', 'KeyAttrDataFloat'].map((name) => numbersOf(node, name));
  // Text files write these floats as the integers that have the same bits.
  const isText =
    typeof node.children.find(({ name }) => name === 'KeyAttrDataFloat')?.values[0] !== 'function';
  const numbers =
    data && isText && data.every(Number.isInteger) ? new Float32Array(Int32Array.from(data).buffer) : data;
  let key = 0;
  numbersOf(node, 'KeyAttrRefCount')?.forEach((count, run) => {
    for (const end = Math.min(key + count, ticks.length); key < end; key++) {
      flags[key] = kinds?.[run] ?? 0;
      slopes.set([numbers?.[run * 4] || 0, numbers?.[run * 4 + 1] || 0], key * 2);
    }
  });
  return { times: ticks.map((tick) => tick / TICKS_A_SECOND), values, flags, slopes };
}

export function sampleCurve({ times, values, flags, slopes }: Curve, time: number): number {
  let [key, high] = [0, times.length - 1];
  while (key < high) {
    const middle = (key + high + 1) >> 1;
    if (times[middle] <= time) key = middle;
    else high = middle - 1;
  }
  if (key === times.length - 1 || time <= times[key] || flags[key] & CONSTANT) return values[key];
  const span = times[key + 1] - times[key];
  const t = (time - times[key]) / span;
  const rise = values[key + 1] - values[key];
  if (!(flags[key] & CUBIC)) return values[key] + rise * t;
  return (
    values[key] +
    rise * t * t * (3 - 2 * t) +
    span * t * (1 - t) * (slopes[key * 2] * (1 - t) - slopes[key * 2 + 1] * t)
  );
}

/** The times from `start` to `end` at which straight lines through the curves' values follow them closely. */
export function chooseTimes(curves: readonly Curve[], start: number, end: number): number[] {
  const wanted = new Set([start, end]);
  for (const { times, values, flags } of curves)
    times.forEach((time, key) => {
      wanted.add(time);
      const gap = times[key + 1] - time;
      const isFlat = values[key + 1] === values[key] && !(flags[key] & CUBIC);
      if (!(gap > 0) || isFlat) return;
      if (flags[key] & CONSTANT) return void wanted.add(time + Math.max(gap - JUMP, gap / 2));
      const parts = Math.min(Math.ceil(gap / LONGEST_GAP), MOST_SAMPLES_A_GAP);
      for (let part = 1; part < parts; part++) wanted.add(time + (gap * part) / parts);
    });
  return [...wanted].filter((time) => time >= start && time <= end).sort((a, b) => a - b);
}
