import { formatCount } from '../../base/formats';
import { STRAND_LIMITS } from '../../document/graph/limits';
import type { GroomedModel } from '../../document/groomed-model';
import { compileField } from '../../field/compile';
import { compileRecipe } from '../compile-recipe';
import { NodeError, planStrands, type Branch, type PlanOptions, type StrandPlan } from '../plan';
import { Census } from './census';
import { Survey } from './survey';

export interface BranchCount {
  readonly branch: Branch;
  /** How many strands grow, to within a few percent. For an exact count that can be met, that count. */
  readonly grown: number;
  /** The count that would give much the same hair in the other meaning. */
  readonly otherCount: number;
  /** Why an exact count cannot be met, if it cannot. A bald groom has no problem. */
  readonly problem?: string;
}

export function shortfallOf({ source, count }: Branch, grown: number): NodeError {
  const orRandom = source.parameters.method === 'poisson' ? ', or use the Random method' : '';
  // Rounded down, or it could come to the count itself.
  const step = 10 ** Math.max(0, String(Math.floor(grown)).length - 2);
  return new NodeError(
    source,
    `${formatCount(count)} strands are asked for, but the hair covers so little that only about ${formatCount(Math.floor(grown / step) * step)} can grow. Lower the count or widen the hair${orRandom}.`,
  );
}

/** Reads the field on the model, to say how many strands each branch grows. */
export function countStrands(groomed: GroomedModel, options: PlanOptions = {}): BranchCount[] {
  const field = compileField(groomed.groom, groomed.mesh.parts, groomed.images);
  return planOnModel(groomed, options).branches.map((branch) => {
    const { count, exact } = branch;
    if (branch.whiskers || branch.source.kind === 'finished')
      return { branch, grown: count, otherCount: count };
    const whole = compileRecipe(branch, groomed);
    const { recipe, tally } = exact
      ? new Survey().take(whole, branch, field)
      : { recipe: whole, tally: new Census().take(whole, field) };
    const { coverage, cutoff, densest, grown } = tally;
    const other = Math.round(exact ? (cutoff * whole.scalp.area) / recipe.scalp.area : count * coverage);
    const otherCount = densest > 0 ? Math.min(STRAND_LIMITS.count, Math.max(1, other)) : count;
    if (!exact) return { branch, grown: other, otherCount };
    return {
      branch,
      grown,
      otherCount,
      ...(densest > 0 && grown < count && { problem: shortfallOf(branch, grown).message }),
    };
  });
}

/** As `planStrands`, but `grown` is shared among the branches as they really grow, so a bald one takes none. */
export function planOnModel(groomed: GroomedModel, options: PlanOptions): StrandPlan {
  const plan = planStrands(groomed.groom, options);
  if (options.grown === undefined || plan.branches.length < 2) return plan;
  const shares = countStrands(groomed, { node: options.node }).map(({ grown }) => grown);
  return shares.some((share, i) => share > 0 && !plan.branches[i]?.whiskers)
    ? planStrands(groomed.groom, options, shares)
    : plan;
}
