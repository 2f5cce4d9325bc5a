import type { Progress } from '../../base/progress';
import type { Field } from '../../field/compile';
import { pickRoots, type Roots } from '../../geometry/curves/strands';
import type { Recipe } from '../recipe';
import { findSites } from '../sites';
import { mostTriedOf, TALLY_ERROR, type Tally } from './census';
import { createWeigher, narrowField, rankOf } from './weigh';

const WEIGHED_AT_ONCE = 2 ** 16;

export interface ChosenRoots {
  /** The recipe's count, unless its source ran out of roots first. */
  readonly count: number;
  /** In the order of their ids, each out of `runLength` that were tried. */
  runs(runLength: number): Iterable<Roots>;
}

/** By id. A root that cannot grow has an infinite rank. */
function rankRoots(recipe: Recipe, field: Field, tried: number, progress?: Progress): Float32Array {
  const weigh = createWeigher(recipe, narrowField(field, recipe));
  const ranks = new Float32Array(tried).fill(Infinity);
  for (const roots of recipe.source.roots(recipe, tried, WEIGHED_AT_ONCE)) {
    progress?.(roots.ids[0] / tried, 'Counting roots');
    const sites = findSites(recipe.scalp, roots);
    weigh(sites).forEach((weight, i) => (ranks[sites.roots.ids[i]] = rankOf(sites.roots.ids[i], weight)));
  }
  return ranks;
}

/** Exactly the roots that grow, on a groom that is not bald. The tally only says how many to try first. */
export function chooseRoots(
  recipe: Recipe,
  field: Field,
  { cutoff, densest }: Tally,
  progress?: Progress,
): ChosenRoots {
  const most = mostTriedOf(recipe);
  for (let wanted = cutoff * densest * (1 + TALLY_ERROR); ; wanted *= 2) {
    const tried = Math.min(most, Math.ceil(wanted));
    const ranks = rankRoots(recipe, field, tried, progress);
    const bound = Math.fround(tried / densest);
    const lowest = ranks
      .filter((rank) => rank <= bound)
      .sort()
      .subarray(0, recipe.count);
    if (lowest.length < recipe.count && tried < most) continue;
    const last = lowest.at(-1) ?? 0;
    return {
      count: lowest.length,
      *runs(runLength) {
        let ties = lowest.length - lowest.indexOf(last);
        for (const roots of recipe.source.roots(recipe, tried, runLength)) {
          const picked: number[] = [];
          roots.ids.forEach(
            (id, i) => (ranks[id] < last || (ranks[id] === last && ties-- > 0)) && picked.push(i),
          );
          if (picked.length > 0) yield pickRoots(roots, picked);
        }
      },
    };
  }
}
