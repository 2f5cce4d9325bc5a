// What every job that takes several grooms needs. They all lie on one model, and wear the same accessories.
import { InputError, isInputError } from '../core/base/input-error';
import { uniqueName } from '../core/base/unique-name';
import { lerp, type Vec3 } from '../core/base/vec3';
import type { GroomedModel } from '../core/document/groomed-model';
import { FIRST_GROOM_NAME } from '../core/document/project';
import { countStrands, planOnModel } from '../core/strands/count/count-strands';
import { planStrands, type PlanOptions, type StrandPlan } from '../core/strands/plan';

/** Any one groom stands for the model that they share. */
export function modelOf(grooms: readonly GroomedModel[]): GroomedModel {
  if (grooms.length > 0) return grooms[0];
  throw new InputError('Every groom is hidden, so there is no hair to work with. Show at least one.');
}

export const groomName = ({ name = FIRST_GROOM_NAME }: Pick<GroomedModel, 'name'>): string => name;

/** How messages begin that are about one groom among several. */
export const groomLabel = (groomed: GroomedModel): string =>
  `The groom ${JSON.stringify(groomName(groomed))}`;

/** Puts the place before the message of any bad input that the work meets. */
export function placingErrors<Result>(place: string | undefined, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw place && isInputError(error) ? new InputError(`${place}: ${error.message}`) : error;
  }
}

/** The first groom that covers a part gives its skin's colour, and the roots of the later ones show over that. */
export function skinUnder(
  hairs: readonly { isFurless: boolean; skin: Vec3; root: Vec3; density: number }[],
): Vec3 {
  const [first = hairs[0], ...later] = hairs.filter(({ isFurless }) => !isFurless);
  return later.reduce((skin, { root, density }) => lerp(skin, root, density), first.skin);
}

export interface GroomPlan extends StrandPlan {
  readonly groomed: GroomedModel;
  /** Its share of whichever was given. */
  readonly count?: number;
  readonly grown?: number;
  /** What its errors begin with, if it is one of several. */
  readonly label?: string;
  /** Where its coats start among those of all the grooms. */
  readonly firstCoat: number;
}

export const totalOf = ({ branches }: StrandPlan): number =>
  branches.reduce((sum, { count }) => sum + count, 0);

/** In proportion, but with a strand for even the smallest groom. The largest takes up the rounding. */
function shareCount(count: number, totals: readonly number[]): number[] {
  const sum = totals.reduce((a, b) => a + b) || 1;
  const shares = totals.map((total) => (total > 0 ? Math.max(1, Math.round((count * total) / sum)) : 0));
  shares[totals.indexOf(Math.max(...totals))] += count - shares.reduce((a, b) => a + b);
  return shares.map((share) => Math.max(1, share));
}

/** A lone groom's groups are its coats. Among several, each is named after its groom, and its coat if it has more. */
function nameGroups(plans: readonly GroomPlan[]): readonly string[] {
  if (plans.length === 1) return plans[0].coats;
  const names: string[] = [];
  for (const { groomed, coats } of plans) {
    const name = groomName(groomed);
    for (const coat of coats) names.push(uniqueName(coats.length > 1 ? `${name}_${coat}` : name, names));
  }
  return names;
}

/** How many strands a groom's own graph asks for, in one meaning or the other. */
function ownCount(groomed: GroomedModel, meaning: 'count' | 'grown'): number {
  const plan = planStrands(groomed.groom);
  if (meaning === 'count' && !plan.branches.some(({ exact }) => exact)) return totalOf(plan);
  const counts = countStrands(groomed).map(({ branch, grown, otherCount }) =>
    meaning === 'grown' ? grown : branch.exact ? otherCount : branch.count,
  );
  return counts.reduce((a, b) => a + b, 0);
}

/** Each groom's plan, and the names of all their coats in order. */
export function planGrooms(
  grooms: readonly GroomedModel[],
  { count, grown, points }: Pick<PlanOptions, 'count' | 'grown' | 'points'> = {},
): { plans: GroomPlan[]; coats: readonly string[] } {
  // This refuses a bad count as it was given, before it is shared.
  planStrands({ ...modelOf(grooms).groom, graph: undefined }, { count, grown, points });
  const labels = grooms.length > 1 ? grooms.map(groomLabel) : [];
  const share = (wanted: number | undefined, meaning: 'count' | 'grown'): (number | undefined)[] =>
    wanted === undefined || grooms.length === 1
      ? [wanted]
      : shareCount(
          wanted,
          grooms.map((groomed, i) => placingErrors(labels[i], () => ownCount(groomed, meaning))),
        );
  const [counts, growns] = [share(count, 'count'), share(grown, 'grown')];
  let coatCount = 0;
  const plans = grooms.map((groomed, i) => {
    const own = { count: counts[i], grown: growns[i] };
    const plan = placingErrors(labels[i], () => planOnModel(groomed, { ...own, points }));
    const firstCoat = coatCount;
    coatCount += plan.coats.length;
    return { ...plan, ...own, groomed, label: labels[i], firstCoat };
  });
  return { plans, coats: nameGroups(plans) };
}
