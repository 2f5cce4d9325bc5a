import { entryOf } from '../base/collections';
import { PoissonList } from '../geometry/scatter/poisson';
import { scatterRandom } from '../geometry/scatter/scatter';
import type { Scalp } from './scalp';
import type { Roots } from '../geometry/curves/strands';

/** An endless list of roots, of which any first few are an even subset. So a change of count moves none. */
export interface Distribution {
  readonly scalp: Scalp;
  readonly method: string;
  readonly seed: number;
}

/** Poisson lists that are remembered for a scalp. Each takes a byte a root. */
const KEPT = 8;
const poissonLists = new WeakMap<Scalp, Map<number, PoissonList>>();

function poissonListOf({ scalp, seed }: Pick<Distribution, 'scalp' | 'seed'>): PoissonList {
  const lists = entryOf(poissonLists, scalp, () => new Map<number, PoissonList>());
  const list = lists.get(seed) ?? new PoissonList(scalp, seed);
  lists.delete(seed);
  if (lists.set(seed, list).size > KEPT) lists.delete([...lists.keys()][0]);
  return list;
}

/** What a scalp's Poisson lists have found, by their seeds. With it, another thread need not find it again. */
export type PoissonDarts = readonly (readonly [seed: number, darts: Uint8Array])[];

export const listPoissonDarts = (scalp: Scalp): PoissonDarts =>
  [...(poissonLists.get(scalp) ?? [])].map(([seed, list]) => [seed, list.known]);

export function adoptPoissonDarts(scalp: Scalp, all: PoissonDarts): void {
  for (const [seed, darts] of all) poissonListOf({ scalp, seed }).adopt(darts);
}

/** The first `count` roots, numbered from 0, in runs of at most `runLength`. A scalp with no area has none. */
export function* distributeInRuns(
  distribution: Distribution,
  count: number,
  runLength: number,
): Generator<Roots> {
  const { scalp, method, seed } = distribution;
  if (scalp.slots.length === 0) return;
  const list = method === 'poisson' ? poissonListOf(distribution) : undefined;
  for (let first = 0; first < count; first += runLength) {
    const end = Math.min(first + runLength, count);
    yield list ? list.run(first, end, count) : scatterRandom(scalp, seed, first, end);
  }
}
