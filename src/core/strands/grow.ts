// The twin of shaders/strands/grow.frag.glsl.
import type { Field } from '../field/compile';
import { sampleField } from '../field/sample';
import { createBodyAvoider } from './avoid-body';
import { followCurve, returnToCurve, startCurve, startingCurve } from './follow-curve';
import { bodyOf } from './body';
import { createBlender } from './guided/blend';
import { Hair } from './hair';
import { createLinker } from './link-attractors';
import { plant } from './plant';
import { placeOfSegment, rootsOf, taperOf, type Attraction, type Recipe } from './recipe';
import { findSites, type Sites } from './sites';

/** Strands in stage space, one for each site. One that does not grow has length 0. */
export interface Grown {
  readonly positions: Float32Array;
  readonly widths: Float32Array;
  readonly lengths: Float32Array;
  readonly held: Float32Array;
  /** The field at each root. */
  readonly samples: Float32Array;
}

/** A hair shorter than this has no shape that 32 bits can hold. */
export const SHORTEST = 1e-6;
/** No hair is wider than this share of its length. */
export const STOUTEST = 0.12;

export type Grower = (recipe: Recipe, sites: Sites) => Grown;

/**
 * The function that it returns grows each Clump's attractors once, however many runs of roots follow them.
 * The positions and widths that it gives last until it is called again, and mean nothing where the length is 0.
 */
export function createGrower(field: Field): Grower {
  const attractors = new Map<Recipe, (sites: Sites) => Attraction>();
  let scratch = new Float32Array(0);

  const attract = (recipe: Recipe, followers: Sites): Attraction => {
    const known = attractors.get(recipe);
    if (known) return known(followers);
    const sites = findSites(recipe.scalp, rootsOf(recipe));
    const { positions: shared, lengths } = grow(recipe, sites);
    const positions = shared.slice();
    const link = createLinker(recipe, sites);
    attractors.set(recipe, (others) => ({ positions, lengths, ids: sites.roots.ids, links: link(others) }));
    return attract(recipe, followers);
  };

  const grow: Grower = (recipe, sites) => {
    const { points, lift } = recipe;
    const shapers = recipe.operations.map((each) =>
      each.createShaper(each.attractors && attract(each.attractors, sites)),
    );
    const turners = [...shapers];
    const taper = taperOf(recipe);
    const samples = sampleField(field, sites);
    const size = sites.count * points;
    if (scratch.length < size * 4) scratch = new Float32Array(size * 4);
    const [positions, widths] = [scratch.subarray(0, size * 3), scratch.subarray(size * 3, size * 4)];
    const lengths = new Float32Array(sites.count);
    const hair = new Hair();
    const avoidBody = lift >= 0 && createBodyAvoider(hair, bodyOf(recipe.scalp.mesh), lift);
    const blend = recipe.guided && createBlender(recipe.guided, sites, recipe.scalp.space.unit);
    const held = new Float32Array(sites.count);
    const { tip, heading, tangent, pushed } = hair;
    hair.field = samples;

    /** Turns the next segment, and moves the tip to its end. */
    const growSegment = (turning: number): void => {
      for (let i = 0; i < turning; i++) turners[i].turn?.(hair);
      const { x, y, z } = heading;
      const { step } = hair;
      if (avoidBody) avoidBody();
      pushed.x = pushed.x + heading.x * step - x * step;
      pushed.y = pushed.y + heading.y * step - y * step;
      pushed.z = pushed.z + heading.z * step - z * step;
      tip.add(heading, step);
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
      const width = Math.min(hair.width, hair.length * STOUTEST);
      tip.copy(hair.root);
      hair.room = -1;
      hair.held = 0;
      for (let point = 0, at = index * points; point < points; point++, at++) {
        if (point > 0) {
          hair.point = point;
          hair.t = placeOfSegment(point, points);
          if (curve) followCurve(hair, curve);
          else hair.reach = point * hair.step;
          heading.copy(tangent);
          if (blend) returnToCurve(hair);
          growSegment(turning);
        }
        widths[at] = width * taper[point];
        tip.store(positions, at * 3);
      }
      held[index] = hair.held;
    }
    return { positions, widths, lengths, held, samples };
  };
  return grow;
}
