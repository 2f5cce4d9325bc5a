import { withCommonLayout } from '../base/collections';
import { Scratch } from '../base/scratch';
import { compileField, type Field } from '../field/compile';
import type { Raster } from '../base/image';
import { inPhases, partOf, type Progress } from '../base/progress';
import type { GroomedModel } from '../document/groomed-model';
import { modelColors } from '../field/model-colors';
import type { Tally } from './count/census';
import { chooseRoots } from './count/choose-roots';
import { planOnModel, shortfallOf } from './count/count-strands';
import { Survey } from './count/survey';
import { fixed } from './driven';
import { compileRecipe } from './compile-recipe';
import { finishRun } from './finish-run';
import { createGrower, type Grower } from './grow';
import { type Branch, type PlanOptions } from './plan';
import type { Recipe } from './recipe';
import { asSurfaceSites, findSites } from './sites';
import { createRoots, type Roots, type Strands } from '../geometry/curves/strands';

export interface StrandOptions extends PlanOptions {
  /** Only the share of each coat that its Output marks as proxies. They are strands of the full set, unchanged. */
  readonly guidesOnly?: boolean;
  /** The decoded colour texture of each of the mesh's materials, which tints the hair as it does on screen. */
  readonly paint?: readonly (Raster | undefined)[];
  readonly progress?: Progress;
}

/** A run holds about this many points, which bounds the memory that any count needs. */
const RUN_POINTS = 300_000;
/** About how much of the work counting exact roots takes. */
const PREPARING = 0.4;

function listRoots(
  branch: Branch,
  { recipe, tally }: { readonly recipe: Recipe; readonly tally?: Tally },
  field: Field,
  progress: Progress,
  allowFewer = false,
): Iterable<Roots> {
  const { count, points } = recipe;
  const runLength = Math.ceil(RUN_POINTS / points);
  if (!tally) return recipe.source.roots(recipe, count, runLength);
  if (tally.densest === 0) return [];
  const isHopeless = !allowFewer && tally.grown * 2 < count;
  const chosen = isHopeless ? undefined : chooseRoots(recipe, field, tally, progress);
  if (!chosen || (!allowFewer && chosen.count < count))
    throw shortfallOf(branch, chosen?.count ?? tally.grown);
  return chosen.runs(runLength);
}

/**
 * Grows the groom's strands, a run at a time, coat by coat and in the order of their ids. No run is empty, so a
 * bald groom, or a mesh with no area, gives none. A bad graph or count throws at once, before the first run.
 * An exact count that the hair is too rare for throws when its turn comes.
 *
 * @example
 * for (const run of generateStrands(groomed, { count: 50_000 })) console.log(run.roots.count);
 */
export function generateStrands(
  groomed: GroomedModel,
  options: StrandOptions = {},
): Generator<Strands, void> {
  return growBranches(groomed, planOnModel(groomed, options).branches, options);
}

/**
 * The same for chosen branches of a plan. One with a lower count gives some of its strands, unchanged. With
 * `allowFewer`, for previews, an exact count that cannot be met gives what there is.
 */
export function growBranches(
  groomed: GroomedModel,
  branches: readonly Branch[],
  options: Pick<StrandOptions, 'guidesOnly' | 'paint' | 'progress'> & { readonly allowFewer?: boolean } = {},
): Generator<Strands, void> {
  return growRuns(groomed, listRuns(groomed, branches, options), options.paint);
}

/** Some roots of a branch. It is plain data, so any thread can grow them. */
export interface PlantedRun {
  readonly branch: Branch;
  readonly roots: Roots;
}

/** The roots of an exact count are chosen by density already. */
const thinnedOnce = (recipe: Recipe, { exact }: Branch): Recipe =>
  exact ? withCommonLayout({ ...recipe, density: fixed(1) }) : recipe;

/** The first half of `growBranches`. */
export function listRuns(
  groomed: GroomedModel,
  branches: readonly Branch[],
  options: Pick<StrandOptions, 'guidesOnly' | 'progress'> & { readonly allowFewer?: boolean },
): Generator<PlantedRun, void> {
  const field = compileField(groomed.groom, groomed.mesh.parts, groomed.images);
  return (function* () {
    const total = branches.reduce((sum, { count }) => sum + count, 0) || 1;
    let done = 0;
    for (const full of branches) {
      const phase = inPhases(partOf(options.progress, done / total, (done += full.count) / total));
      let planted = 0;
      const branch = withCommonLayout({ ...full, count: options.guidesOnly ? full.proxies : full.count });
      const recipe = compileRecipe(branch, groomed);
      const where = branch.exact && recipe.count > 0 ? new Survey().take(recipe, full, field) : { recipe };
      for (const roots of listRoots(branch, where, field, phase(PREPARING), options.allowFewer)) {
        yield { branch, roots };
        phase(1)((planted += roots.count) / branch.count, 'Growing strands');
      }
    }
  })();
}

/** A run is finished in one call, so all the growers of a thread can share it. */
const scratch = new Scratch();

/** The second half. What a branch's runs share, such as its attractors, is worked out once. A run may come out empty. */
export function createRunGrower(
  groomed: GroomedModel,
  paint: StrandOptions['paint'] = [],
): (run: PlantedRun) => Strands {
  const { groom, mesh, images } = groomed;
  let last: { firstId: number; recipe: Recipe; grow: Grower } | undefined;
  return ({ branch, roots }) => {
    if (last?.firstId !== branch.firstId) {
      const recipe = thinnedOnce(compileRecipe(branch, groomed), branch);
      last = { firstId: branch.firstId, recipe, grow: createGrower(compileField(groom, mesh.parts, images)) };
    }
    const { recipe, grow } = last;
    const { allocate } = scratch;
    scratch.reset();
    const sites = findSites(recipe.scalp, roots, allocate);
    const all = createRoots(sites.count, 0, allocate).ids;
    const own = modelColors(mesh, paint, asSurfaceSites(sites.roots), all, allocate);
    return finishRun(branch, recipe, sites, grow(recipe, sites, allocate), { look: groom.look, own });
  };
}

function* growRuns(
  groomed: GroomedModel,
  planted: Iterable<PlantedRun>,
  paint: StrandOptions['paint'],
): Generator<Strands, void> {
  const grow = createRunGrower(groomed, paint);
  for (const each of planted) {
    const run = grow(each);
    if (run.roots.count > 0) yield run;
  }
}
