// The scalp is an ordinary mask, made from where the roots stand, so the field says where hair grows as it always does.
import { distance, lerp, meanOf, roundFor, roundVector, scale, subtract, type Vec3 } from '../../base/vec3';
import { createVolume } from '../../document/create';
import { GROOM_LIMITS, type Groom, type Volume } from '../../document/groom';
import { PointGrid } from '../../geometry/query/point-grid';
import { measureSpacing } from '../../strands/guided/guide-roots';
import { chainBalls } from '../masks/mask-volume';

const MOST_BALLS = 1100;
/** In spacings: how far round a root there is full hair, and the width of the hairline beyond that. */
const [FULL, SOFT] = [0.72, 0.95];

/** Keeps each point that is `gap` from those kept before it. */
export function thinOut(points: readonly Vec3[], gap: number): number[] {
  const places = Float64Array.from(points.flatMap((point) => subtract(point, points[0])));
  const grid = new PointGrid(places, gap);
  return [...points.keys()].filter((i) => grid.findNearest(places, i) < 0 && (grid.add(i), true));
}

export const spacingOfRoots = (roots: readonly Vec3[], unit: number): number =>
  unit *
  measureSpacing(Float32Array.from(roots.flatMap((root) => scale(subtract(root, roots[0]), 1 / unit))));

/** Fills the gaps between scattered roots, and draws the outermost in, so that the hairline runs through them. */
function evenOut(centers: readonly Vec3[], spacing: number): Vec3[] {
  const around = (point: Vec3): Vec3[] => centers.filter((other) => distance(point, other) < 2.8 * spacing);
  const middles = centers.flatMap((center) => around(center).map((other) => lerp(center, other, 0.5)));
  const all = [...centers, ...middles];
  const filled = thinOut(all, 0.62 * spacing).map((i) => all[i]);
  return filled.map((point) =>
    lerp(point, meanOf(filled.filter((other) => distance(point, other) < 2 * spacing)), 0.45),
  );
}

/** `roots` lie on the skin. With `holdsAll`, every one of them has full density, at the cost of a looser outline. */
export function createScalp(roots: readonly Vec3[], unit: number, holdsAll = false): Volume {
  let spacing = spacingOfRoots(roots, unit);
  let kept = thinOut(roots, 0.7 * spacing);
  while (kept.length > MOST_BALLS / (holdsAll ? 1 : 1.5)) kept = thinOut(roots, 0.7 * (spacing *= 1.12));
  const centers = kept.map((i) => roots[i]);
  const balls = (holdsAll ? centers : evenOut(centers, spacing)).slice(0, GROOM_LIMITS.tubePoints);
  const points = chainBalls(balls.map((point) => ({ point }))).map(({ point }) =>
    roundVector(unit, 5, point),
  );
  return createVolume(
    {
      shape: 'tube',
      points,
      radii: points.map(() => roundFor(unit, 5, (FULL + SOFT) * spacing)),
      margin: roundFor(unit, 5, SOFT * spacing),
    },
    { name: 'Scalp', madeBy: 'guides', falloff: 1, values: { density: 1 } },
  );
}

/** Keeps hair off the skin within `radius` of some points. */
export function createBarePatch(name: string, places: readonly Vec3[], radius: number, unit: number): Volume {
  const points = chainBalls(thinOut(places, 0.6 * radius).map((i) => ({ point: places[i] }))).map(
    ({ point }) => roundVector(unit, 5, point),
  );
  const [radii, margin] = [
    points.map(() => roundFor(unit, 5, 1.25 * radius)),
    roundFor(unit, 5, 0.25 * radius),
  ];
  return createVolume({ shape: 'tube', points, radii, margin }, { name, falloff: 1, values: { density: 0 } });
}

const isScalp = (volume: Volume): volume is Volume & { shape: 'tube' } =>
  volume.madeBy === 'guides' && volume.shape === 'tube';

/** Lets hair grow about new roots. */
export function widenScalp(groom: Groom, roots: readonly Vec3[], radius: number): Groom {
  const last = groom.volumes.findLast(isScalp);
  const radii = roots.map(() => Math.max(radius, 2 * (last?.margin ?? 0)));
  if (last && last.points.length + roots.length <= GROOM_LIMITS.tubePoints) {
    const wider = { ...last, points: [...last.points, ...roots], radii: [...last.radii, ...radii] };
    return { ...groom, volumes: groom.volumes.map((volume) => (volume === last ? wider : volume)) };
  }
  const shape = { shape: 'tube', points: roots, radii, margin: 0.45 * radius } as const;
  const added = createVolume(shape, { name: 'Scalp', madeBy: 'guides', falloff: 1, values: { density: 1 } });
  return { ...groom, volumes: [added, ...groom.volumes] };
}

/** Takes away the scalp that was nearer to a deleted guide than to any that is left. */
export function shrinkScalp(groom: Groom, deleted: readonly Vec3[]): Groom {
  const gapTo = (roots: readonly Vec3[], point: Vec3): number =>
    roots.reduce((least, root) => Math.min(least, distance(root, point)), Infinity);
  const left = (groom.guides ?? []).map(({ root }) => root);
  const volumes = groom.volumes.flatMap((volume) => {
    if (!isScalp(volume)) return volume;
    const kept = [...volume.points.keys()].filter((i) => {
      const gap = gapTo(deleted, volume.points[i]);
      return (
        gap > 2 * volume.radii[i] ||
        left.some((root) => distance(root, volume.points[i]) < Math.max(gap, volume.radii[i]))
      );
    });
    if (kept.length === volume.points.length) return volume;
    return kept.length === 0
      ? []
      : { ...volume, points: kept.map((i) => volume.points[i]), radii: kept.map((i) => volume.radii[i]) };
  });
  return { ...groom, volumes };
}
