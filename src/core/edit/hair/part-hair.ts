import { smoothstep } from '../../base/scalar';
import {
  add,
  alongSurface,
  distance,
  dot,
  meanOf,
  normalize,
  scale,
  subtract,
  type Vec3,
} from '../../base/vec3';
import { Vector, vectorOf } from '../../base/vector';
import { countPoints, lengthOf, pointOf, type Guide, type Parting } from '../../document/guides';
import { crosses, listStretches } from '../../strands/guided/partings';
import { drape } from './drape';
import { reshape } from './reshape';
import { spacingOfRoots } from './scalp-volume';
import type { Skin } from './skin';

/** Whether a guide passes over a parting, no higher above it than `height`. */
export function crossesParting(
  guide: Guide,
  parting: Parting,
  skin: Skin,
  height: number,
  slack = 0,
): boolean {
  const stretches = listStretches([parting]);
  const [from, to] = [new Vector(), new Vector()];
  return parting.slice(1).some((end, i) => {
    const room = height + distance(end, parting[i]);
    for (let point = 1; point < countPoints(guide); point++) {
      const [a, b] = [pointOf(guide, point - 1), pointOf(guide, point)];
      if (distance(a, end) > room + distance(a, b)) continue;
      if (crosses(stretches, i * 6, from.set(...a), to.set(...b), vectorOf(skin.nearest(end).normal), slack))
        return true;
    }
    return false;
  });
}

/** How far a fringe is swept from a parting, as a slope. */
const SWEEP = 0.3;

/**
 * Lays the guides beside a parting, and any that cross it, away from it. A fringe is only swept a little to each
 * side. They all keep their lengths.
 */
export function partHair(guides: readonly Guide[], parting: Parting, skin: Skin, down: Vec3): Guide[] {
  const roots = guides.map(({ root }) => root);
  const [spacing, middle] = [spacingOfRoots(roots, skin.unit), meanOf(roots)];
  const size = Math.max(...roots.map((root) => distance(root, middle)), 4 * spacing);
  const usualLength = guides.map(lengthOf).sort((a, b) => a - b)[guides.length >> 1];
  return guides.map((guide) => {
    const { root } = guide;
    const gaps = parting.map((point) => distance(point, root));
    const nearest = gaps.indexOf(Math.min(...gaps));
    if (guide.frozen) return guide;
    const { normal } = skin.nearest(root);
    const along = normalize(
      subtract(parting[Math.min(nearest + 1, parting.length - 1)], parting[Math.max(nearest - 1, 0)]),
    );
    const away = normalize(alongSurface(alongSurface(subtract(root, parting[nearest]), along), normal));
    const inward = dot(alongSurface(subtract(middle, root), down), along) / size;

    const course = subtract(pointOf(guide, countPoints(guide) - 1), root);
    const isFringe = lengthOf(guide) < 0.5 * usualLength && dot(normalize(course), along) * inward < -0.2;
    if (isFringe && gaps[nearest] < size) {
      const across = vectorOf(normalize(alongSurface(away, down)));
      const slope = SWEEP * (1 - smoothstep(0, size, gaps[nearest]));
      return reshape(guide, skin, (heading) => heading.add(across, Math.max(0, slope - heading.dot(across))));
    }
    if (gaps[nearest] > 2 * spacing && !crossesParting(guide, parting, skin, 0.3 * size, 0.8)) return guide;
    const { offsets } = drape(skin, {
      // A lean toward the middle of the scalp keeps the front rows off the face.
      ...{ root, down, heading: add(add(away, scale(along, 0.9 * inward)), scale(normal, 0.5)) },
      ...{ length: lengthOf(guide), points: countPoints(guide), fall: 0.35 * size },
      gap: size * (0.05 + 0.07 * Math.max(0, 1 - gaps[nearest] / (0.6 * size))),
    });
    return { ...guide, offsets };
  });
}
