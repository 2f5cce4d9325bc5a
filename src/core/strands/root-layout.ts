// All that the GPU needs of a branch's roots. Its cost grows with their number, so a worker does it for any but a few.
import type { GroomedModel } from '../document/groomed-model';
import { compileField } from '../field/compile';
import { anchorRoots, type Springs } from './anchor-roots';
import { compileRecipe } from './compile-recipe';
import type { Tally } from './count/census';
import { gatherPool, type RootPool } from './count/root-pool';
import { Survey } from './count/survey';
import { listPoissonDarts, type PoissonDarts } from './distribute';
import { bindingOf } from './guided/blend';
import { BOUND_GUIDES } from './guided/guide-roots';
import { createLinker } from './link-attractors';
import type { Branch } from './plan';
import type { Recipe } from './recipe';
import { buildRootSheet, layOutCurves, type RootSheet } from './root-sheet';

export interface RootLayout {
  readonly sheet: RootSheet;
  /** The curves that the strands start from, if their source gives any. */
  readonly curves: ReturnType<typeof layOutCurves>;
  /** For each texel, that of its attractor in each of `countLinks` other sheets. */
  readonly links: Uint16Array;
  /** Two sheets side by side: each strand's guides, and their weights. */
  readonly binding?: Float32Array;
}

export interface BranchLayout {
  /** In the order of `listRecipes`. A bald branch has none. */
  readonly sets: readonly RootLayout[];
  /** For an exact count: its roots, and the area that they were tried on. */
  readonly pool?: RootPool;
  readonly area: number;
  readonly anchors?: Float32Array;
  readonly darts?: PoissonDarts;
}

/** What a layout has to suit. */
export interface LayoutPlace {
  readonly largestSide: number;
  readonly springs?: Springs;
}

export const attractorsOf = ({ operations }: Recipe): Recipe[] =>
  operations.flatMap(({ attractors }) => attractors ?? []);

/** How many Clumps a set has room for. */
export const countLinks = (recipe: Recipe): number => (attractorsOf(recipe).length > 2 ? 4 : 2);

/** Each recipe comes after those that it clumps to, and once. The given one is last. */
export const listRecipes = (recipe: Recipe): Recipe[] => [
  ...new Set([...attractorsOf(recipe).flatMap(listRecipes), recipe]),
];

function bindSheet(
  { guided }: Recipe,
  { sites, texels, width, height }: RootSheet,
): Float32Array | undefined {
  if (!guided) return undefined;
  const { guides, weights } = bindingOf(guided, sites);
  const data = new Float32Array(width * height * 8);
  texels.forEach((texel, site) => {
    for (let k = 0, at = (texel * 2 - (texel % width)) * 4; k < BOUND_GUIDES; k++, at++) {
      data[at] = guides[site * BOUND_GUIDES + k];
      data[at + width * 4] = weights[site * BOUND_GUIDES + k];
    }
  });
  return data;
}

export function layOutRecipe(
  last: Recipe,
  tally: Tally | undefined,
  { largestSide, springs }: LayoutPlace,
): BranchLayout {
  const { mesh, area } = last.scalp;
  if (tally?.densest === 0) return { sets: [], area };
  const pool = tally && gatherPool(last, tally);
  const recipes = listRecipes(last);
  const sheets = recipes.map((recipe) =>
    buildRootSheet(recipe, largestSide, recipe === last ? pool?.roots : undefined),
  );
  const sets = recipes.map((recipe, i) => {
    const [sheet, slots] = [sheets[i], countLinks(recipe)];
    const links = new Uint16Array(sheet.width * sheet.height * slots);
    attractorsOf(recipe).forEach((attractors, slot) => {
      const theirs = sheets[recipes.indexOf(attractors)];
      const nearest = createLinker(attractors, theirs.sites)(sheet.sites);
      sheet.texels.forEach((texel, site) => (links[texel * slots + slot] = theirs.texels[nearest[site]]));
    });
    return { sheet, links, curves: layOutCurves(recipe, sheet), binding: bindSheet(recipe, sheet) };
  });
  return { sets, pool, area, anchors: springs && anchorRoots(mesh, springs, sheets[sheets.length - 1]) };
}

/** The same from plain data, for a worker. */
export function layOutBranch(groomed: GroomedModel, branch: Branch, place: LayoutPlace): BranchLayout {
  const { groom, mesh, images } = groomed;
  const whole = compileRecipe(branch, groomed);
  const { recipe, tally } = branch.exact
    ? new Survey().take(whole, branch, compileField(groom, mesh.parts, images))
    : { recipe: whole, tally: undefined };
  return { ...layOutRecipe(recipe, tally, place), darts: listPoissonDarts(whole.scalp) };
}
