import { shallow } from 'zustand/vanilla/shallow';
import type { UpAxis } from '../../core/base/up-axis';
import { entryOf, sumOf } from '../../core/base/collections';
import type { Groom } from '../../core/document/groom';
import type { Field } from '../../core/field/compile';
import type { Mesh } from '../../core/geometry/mesh/mesh';
import type { Springs } from '../../core/strands/anchor-roots';
import { bodyOf } from '../../core/strands/body';
import { compileRecipe } from '../../core/strands/compile-recipe';
import { poolServes } from '../../core/strands/count/root-pool';
import { Survey } from '../../core/strands/count/survey';
import { adoptPoissonDarts } from '../../core/strands/distribute';
import type { Branch } from '../../core/strands/plan';
import type { Recipe } from '../../core/strands/recipe';
import {
  attractorsOf,
  layOutRecipe,
  listRecipes,
  type BranchLayout,
  type LayoutPlace,
} from '../../core/strands/root-layout';
import type { Device } from '../device';
import { GrowPass } from './grow-pass';
import { StrandSet } from './strand-set';

/** Random roots that are laid out within a frame. A Poisson root costs as much as several. */
const FEW_ROOTS = 12_000;
const POISSON_COST = 5;

/** A branch that keeps its last strands, or has none, until this is done and it is grown again. */
export interface Wait {
  /** Its roots are to be given to `plant`. */
  readonly roots?: { readonly branch: Branch; readonly recipe: Recipe };
  readonly compiled?: Promise<unknown>;
}

interface Planted extends Pick<BranchLayout, 'pool' | 'area'> {
  /** The recipes that its roots were laid out for, and a set for each unless it is bald. */
  readonly recipes: readonly Recipe[];
  readonly sets: readonly StrandSet[];
  /** The last set, once it has grown. Until then, whichever was shown before. */
  shown?: StrandSet;
}

/** All that a layout depends on, apart from the field. */
const rootKeys = (recipes: readonly Recipe[]): unknown[] =>
  recipes.flatMap((recipe) => [
    ...[recipe.scalp, recipe.source, recipe.seed, recipe.points, recipe.count, recipe.guided?.roots],
    ...attractorsOf(recipe).map((each) => recipes.indexOf(each)),
  ]);

const costOf = ({ count, source }: Recipe): number =>
  count * (source.evenly || source.curveAt ? 1 : POISSON_COST);

/** Evaluates a graph on the GPU. The twin of `generateStrands`. Roots are kept for as long as they stay the same. */
export class Grower {
  readonly place: LayoutPlace;
  /** What the last `grow` left undone. */
  waits: Wait[] = [];
  private readonly pass: GrowPass;
  /** Both by the branch's first id. */
  private readonly planted = new Map<number, Planted>();
  private readonly surveys = new Map<number, Survey>();
  private readonly sets = new Set<StrandSet>();

  constructor(
    private readonly device: Device,
    private readonly mesh: Mesh,
    springs?: Springs,
  ) {
    this.pass = new GrowPass(device, bodyOf(mesh));
    this.place = {
      largestSide: device.renderer.capabilities.maxTextureSize,
      springs: springs && { positions: springs.positions, growth: springs.growth },
    };
  }

  /**
   * Returns a set for each branch that has any roots. Those of the last call that it does not return are freed.
   * With `mayWait`, work that would hold up the page is listed in `waits` instead.
   */
  grow(branches: readonly Branch[], groom: Groom, field: Field, up?: UpAxis, mayWait = false): StrandSet[] {
    this.waits = [];
    const shown = branches.flatMap((branch) => {
      const recipe = compileRecipe(branch, { groom, mesh: this.mesh, up });
      if (recipe.count > 0 && recipe.scalp.area > 0) this.growBranch(branch, recipe, field, mayWait);
      else this.planted.delete(branch.firstId);
      return this.planted.get(branch.firstId)?.shown ?? [];
    });
    for (const id of this.planted.keys())
      if (!branches.some(({ firstId }) => firstId === id)) this.planted.delete(id);
    // Only now, so that the new sets found the programs of the old still compiled.
    const used = new Set([...shown, ...[...this.planted.values()].flatMap(({ sets }) => sets)]);
    for (const set of this.sets) if (!used.has(set) && this.sets.delete(set)) set.dispose();
    return shown;
  }

  plant({ branch: { firstId }, recipe }: NonNullable<Wait['roots']>, layout: BranchLayout): Planted {
    const recipes = listRecipes(recipe);
    adoptPoissonDarts(recipe.scalp, layout.darts ?? []);
    const sets = layout.sets.map((each, i) =>
      recipes[i] === recipe
        ? new StrandSet(this.device, recipe, firstId, each, layout.anchors)
        : new StrandSet(this.device, recipes[i], undefined, each),
    );
    for (const set of sets) this.sets.add(set);
    const planted = {
      recipes,
      sets,
      pool: layout.pool,
      area: layout.area,
      shown: this.planted.get(firstId)?.shown,
    };
    this.planted.set(firstId, planted);
    return planted;
  }

  dispose(): void {
    for (const owned of [this.pass, ...this.sets]) owned.dispose();
  }

  private growBranch(branch: Branch, whole: Recipe, field: Field, mayWait: boolean): void {
    const recipes = listRecipes(whole);
    const roots = { branch, recipe: whole };
    let planted = this.planted.get(branch.firstId);
    const hasRoots = planted && shallow(rootKeys(planted.recipes), rootKeys(recipes));
    const compiled = mayWait ? this.pass.compile(recipes) : undefined;
    // Even a few exact roots may have to be looked for among very many.
    const isSlow = mayWait && (branch.exact || sumOf(recipes, costOf) > FEW_ROOTS);
    if (!hasRoots && isSlow) return void this.waits.push({ roots, compiled });

    const { recipe, tally } = branch.exact
      ? entryOf(this.surveys, branch.firstId, () => new Survey()).take(whole, branch, field)
      : { recipe: whole, tally: undefined };
    if (tally?.densest === 0) {
      if (planted) planted.shown = undefined;
      return;
    }
    const serves = !tally
      ? !planted?.pool
      : planted?.pool && planted.area === recipe.scalp.area && poolServes(planted.pool, recipe, tally);
    if (!planted || !hasRoots || !serves) {
      // The roots that it has still show most of the edit.
      if (isSlow) this.waits.push({ roots });
      else planted = this.plant(roots, layOutRecipe(recipe, tally, this.place));
    }
    if (compiled) return void this.waits.push({ compiled });
    if (!planted || planted.sets.length === 0) return;

    const { sets, pool } = planted;
    sets.forEach((set, i) => {
      const isLast = i === sets.length - 1;
      const share = (isLast && pool?.share) || 1;
      set.recipe = isLast ? { ...recipe, count: Math.ceil(recipe.count * share) } : recipes[i];
      set.cutoff = isLast ? (tally?.cutoff ?? 0) * share : 0;
      set.maps.update(field);
      if (set.recipe.guided) set.blender?.update(set.recipe.guided);
      this.pass.run(
        set,
        attractorsOf(set.recipe).map((each) => sets[recipes.indexOf(each)]),
        !isLast,
      );
    });
    planted.shown = sets.at(-1);
  }
}
