import type { Accessory } from '../accessory/accessory';
import { fileBounds } from '../accessory/place';
import { ORIGIN } from '../math/vec3';
import type { Geometry } from '../mesh/mesh';
import { applyGuides } from '../smash/apply-guides';
import { FREE, NO_ROOM } from '../smash/motion-guides';
import { Smasher } from '../smash/smasher';
import type { Strands } from '../strands/strands';

/** Smashes posed hair under accessories where they are now. Unlike at rest, a strand that has no room stays. */
export function smashAgain(
  hair: readonly Strands[],
  skin: Geometry,
  moved: readonly (Pick<Accessory, 'name' | 'smash'> & { readonly mesh: Geometry })[],
): Strands[] {
  const placed = moved.map((accessory) => ({
    ...accessory,
    center: fileBounds(accessory.mesh).center,
    rotation: ORIGIN,
    scale: [1, 1, 1] as const,
  }));
  const smasher = new Smasher(skin, placed);
  return hair.map((run) => {
    const guides = smasher.smash(run);
    return applyGuides(run, {
      ...guides,
      follows: guides.follows.map((guide) => (guide === NO_ROOM ? FREE : guide)),
    });
  });
}
