// The twin of shaders/strands/grow.frag.glsl.
import { allocateFresh, type Allocate } from '../base/scratch';
import type { Field } from '../field/compile';
import { sampleField } from '../field/sample';
import { createBodyAvoider } from './avoid-body';
import { followCurve, returnToCurve, startCurve, startingCurve } from './follow-curve';
import { bodyOf } from './body';
import { createBlender } from './guided/blend';
import { Hair } from './hair';
import { createLinker } from './link-attractors';
import { plant } from './plant';
import { placeOfSegment, rootsOf, type Attraction, type Recipe } from './recipe';
import { findSites, type Sites } from './sites';

/** Strands in stage space, one for each site. One that does not grow has length 0. */
export interface Grown {
  readonly positions: Float32Array;
  /** One for each strand, before the recipe's taper. */
  readonly widths: Float64Array;
  readonly lengths: Float32Array;
  readonly held: Float32Array;
  /** The field at each root. */
  readonly samples: Float32Array;
}

/** A hair shorter than this has no shape that 32 bits can hold. */
export const SHORTEST = 1e-6;
/** No hair is wider than this share of its length. */
export const STOUTEST = 0.12;

export type Grower = (recipe: Recipe, sites: Sites, allocate?: Allocate) => Grown;

/** The function that it returns grows each Clump's attractors once, however many runs of roots follow them. */
export function createGrower(field: Field): Grower {
  const attractors = new Map<Recipe, (sites: Sites) => Attraction>();

  const attract = (recipe: Recipe, followers: Sites): Attraction => {
    const known = attractors.get(recipe);
    if (known) return known(followers);
    const sites = findSites(recipe.scalp, rootsOf(recipe));
    const { positions, lengths } = grow(recipe, sites);
    const link = createLinker(recipe, sites);
    attractors.set(recipe, (others) => ({ positions, lengths, ids: sites.roots.ids, links: link(others) }));
    return attract(recipe, followers);
  };

  const grow: Grower = (recipe, sites, allocate = allocateFresh) => {
    const { points, lift } = recipe;
    const shapers = recipe.operations.map((each) =>
      each.createShaper(each.attractors && attract(each.attractors, sites)),
    );
    const turners = [...shapers];
    const places = Float64Array.from({ length: points }, (_, point) => placeOfSegment(point, points));
    const samples = sampleField(field, sites, allocate);
    const [positions, lengths, held] = [points * 3, 1, 1].map((each) =>
      allocate(Float32Array, sites.count * each),
    );
    const widths = allocate(Float64Array, sites.count);
    const hair = new Hair();
    const avoidBody = lift >= 0 && createBodyAvoider(hair, bodyOf(recipe.scalp.mesh), lift);
    const blend = recipe.guided && createBlender(recipe.guided, sites, recipe.scalp.space.unit);
    const { tip, heading, tangent } = hair;
    hair.field = samples;

    /** Lays the points of a hair that has been started, by `turning` of the operators. */
    const lay = (turning: number, curve: Float32Array | undefined): void => {
      let at = hair.index * points * 3;
      tip.copy(hair.root).store(positions, at);
      for (let point = 1; point < points; point++) {
        hair.point = point;
        hair.t = places[point];
        if (curve) followCurve(hair, curve);
        else hair.reach = point * hair.step;
        heading.copy(tangent);
        if (blend) returnToCurve(hair);
        for (let i = 0; i < turning; i++) turners[i].turn?.(hair);
        if (avoidBody) avoidBody();
        tip.add(heading, hair.step).store(positions, (at += 3));
      }
    };

    for (let index = 0; index < sites.count; index++) {
      hair.index = index;
      hair.fieldAt = index * field.base.length;
      plant(hair, recipe, sites);
      const curve = blend && hair.length > 0 ? blend(index) : startingCurve(recipe, sites, index);
      if (curve) startCurve(hair, curve);
      let turning = 0;
      for (const shaper of shapers)
        if (hair.length >= SHORTEST && shaper.start(hair)) turners[turning++] = shaper;
      if (hair.length < SHORTEST) continue;
      lengths[index] = hair.length;
      hair.step = hair.length / (points - 1);
      widths[index] = Math.min(hair.width, hair.length * STOUTEST);
      hair.room = -1;
      hair.held = 0;
      lay(turning, curve);
      held[index] = hair.held;
    }
    return { positions, widths, lengths, held, samples };
  };
  return grow;
}
