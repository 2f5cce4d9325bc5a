import { STRAND_LIMITS } from '../../document/graph/limits';
import type { Field } from '../../field/compile';
import { reach, wholeSpan, type Region } from '../../field/reach';
import type { Stamp } from '../../field/stamp';
import type { Recipe } from '../recipe';
import type { Sites } from '../sites';
import { Probes, type Patch } from './probes';
import { createWeigher, decidersOf, isBaseBald, narrowField, rankOf, shortenersOf } from './weigh';

/** Probes of which some can grow. */
interface Weighed {
  readonly sites: Sites;
  readonly weights: Float32Array;
  readonly densest: number;
  readonly sum: number;
}

/** What a recipe's first roots say about all of them. */
export interface Tally {
  readonly hairy: readonly Weighed[];
  /** The greatest density, which is 0 on a bald groom. */
  readonly densest: number;
  /** The share of the roots that would grow if density thinned them. */
  readonly coverage: number;
  /** The cutoff at which the recipe's count grows, or as many as its source's roots allow. */
  readonly cutoff: number;
  readonly grown: number;
}

/** The most probes find 2,600 hairs where 0.5% of the scalp has any. Finding n misjudges a larger count by 1 in √n. */
export const PROBES = { fewest: 2 ** 15, most: 2 ** 19, enoughHairs: 4000 };
/** A share of the count by which a tally is all but never out. */
export const TALLY_ERROR = 0.08;

/** Even a large count of slow roots is met where the hair covers a third of the scalp. */
export const mostTriedOf = ({ source, count }: Recipe): number =>
  Math.max(source.mostTried, Math.min(3 * count, STRAND_LIMITS.count));

const touches = (stamp: Stamp, region: Region): boolean =>
  Boolean(
    reach(stamp, false, region, wholeSpan(stamp)) ??
    (stamp.mirrorAxis >= 0 && reach(stamp, true, region, wholeSpan(stamp))),
  );

/** Those that two lists do not share at their starts or ends. */
function changedStamps(before: readonly Stamp[], after: readonly Stamp[]): Stamp[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [before, after].flatMap((stamps) => stamps.slice(head, stamps.length - tail));
}

function ranksBelow(hairy: readonly Weighed[], bound: number): number[] {
  const ranks: number[] = [];
  for (const { sites, weights } of hairy) {
    for (let i = 0; i < weights.length; i++) {
      const rank = rankOf(sites.roots.ids[i], weights[i]);
      if (rank < bound) ranks.push(rank);
    }
  }
  return ranks;
}

/** Finds the cutoff for an exact count quickly enough for a drag, by reading again only the probes that an edit reaches. */
export class Census {
  /** Null for a bald patch. */
  private readonly weighed = new Map<Patch, Weighed | null>();
  private last: { probes: Probes; key: string; field: Field } | undefined;

  take(recipe: Recipe, wholeField: Field, fewestProbes = PROBES.fewest): Tally {
    const { count } = recipe;
    const field = narrowField(wholeField, recipe);
    const probes = this.forgetChanged(recipe, field);
    const weigh = this.createPatchWeigher(recipe, field);
    const isUniform = field.stamps.length + field.mapped.length === 0;
    for (let probed = PROBES.fewest; ; probed *= 2) {
      const patches = probes.first(probed);
      const found = patches.reduce((sum, { sites }) => sum + sites.count, 0);
      const hairy = patches.flatMap((patch) => weigh(patch) ?? []);
      const isLast = probed >= PROBES.most || found < probed || isUniform;
      if (hairy.length === 0 && isLast) return { hairy, densest: 0, coverage: 0, cutoff: 0, grown: 0 };
      if (hairy.length === 0 || (probed < fewestProbes && !isLast)) continue;
      const densest = Math.max(...hairy.map((patch) => patch.densest));
      const coverage = hairy.reduce((sum, patch) => sum + patch.sum, 0) / found;
      // Every root that grows below this cutoff is among the probes.
      const bound = found / densest;
      const ranks = ranksBelow(hairy, bound);
      if (ranks.length >= count) {
        const sorted = Float64Array.from(ranks).sort();
        const cutoff = ((sorted[count - 1] ?? 0) + (sorted[count] ?? bound)) / 2;
        return { hairy, densest, coverage, cutoff, grown: count };
      }
      if (ranks.length < PROBES.enoughHairs && !isLast) continue;
      const cutoff = Math.min(bound + (count - ranks.length) / coverage, mostTriedOf(recipe) / densest);
      return {
        hairy,
        densest,
        coverage,
        cutoff,
        grown: Math.round(ranks.length + (cutoff - bound) * coverage),
      };
    }
  }

  private forgetChanged(recipe: Recipe, field: Field): Probes {
    const { last, weighed } = this;
    const probes = Probes.of(recipe);
    const amounts = decidersOf(recipe).map((amount) => [amount, field.base[amount.channel]]);
    const key = JSON.stringify([
      amounts,
      shortenersOf(recipe).map(({ seed }) => seed),
      field.mapped.map(({ channel }) => channel),
    ]);
    this.last = { probes, key, field };
    if (
      last?.probes !== probes ||
      last.key !== key ||
      field.mapped.some(({ raster }, i) => raster !== last.field.mapped[i].raster)
    ) {
      weighed.clear();
      return probes;
    }
    const changed = changedStamps(last.field.stamps, field.stamps);
    for (const patch of weighed.keys())
      if (changed.some((stamp) => touches(stamp, patch.region))) weighed.delete(patch);
    return probes;
  }

  private createPatchWeigher(recipe: Recipe, field: Field): (patch: Patch) => Weighed | null {
    const weigh = createWeigher(recipe, field);
    const needsStamp = isBaseBald(recipe, field);
    const weighAnew = ({ sites, region }: Patch): Weighed | null => {
      if (needsStamp && !field.stamps.some((stamp) => touches(stamp, region))) return null;
      const weights = weigh(sites);
      let [densest, sum] = [0, 0];
      for (let i = 0; i < weights.length; i++) {
        densest = Math.max(densest, weights[i]);
        sum += weights[i];
      }
      return sum > 0 ? { sites, weights, densest, sum } : null;
    };
    return (patch) => {
      if (!this.weighed.has(patch)) this.weighed.set(patch, weighAnew(patch));
      return this.weighed.get(patch) ?? null;
    };
  }
}
