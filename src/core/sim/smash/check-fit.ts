import { placeAccessory } from '../../document/placement';
import { distanceTo } from '../../geometry/query/closest';
import { buildBvh, createHit, type Bvh } from '../../geometry/query/bvh';
import { findCrossing, findEdgeCrossing } from '../../geometry/query/segment';
import {
  add,
  distance,
  mapAxes,
  normalize,
  roundVector,
  scale,
  subtract,
  vec3At,
  type Vec3,
} from '../../base/vec3';
import { measureBounds } from '../../geometry/mesh/bounds';
import type { Geometry } from '../../geometry/mesh/mesh';
import { sampleSurface } from '../../geometry/scatter/sample-surface';
import { nextCorner } from '../../geometry/mesh/weld';
import { vectorOf } from '../../base/vector';
import { prepareSkin, type Skin, type SmashingAccessory } from './obstacles';

export interface FitProblem {
  readonly kind: 'away' | 'swallows' | 'cuts';
  readonly message: string;
}

const SAMPLES = 200;
/** Sizes that differ by more than this are most likely in different units. */
const OTHER_UNITS = 12;
/** Within this share of its own size it is worn, however short the hair. Place on the model leaves less room. */
const RESTING = 0.03;

const short = (value: number): number => Number(value.toPrecision(3));

/** A place where an edge of the geometry passes through the BVH. */
function findCut({ positions, triangles }: Geometry, bvh: Bvh): Vec3 | undefined {
  const hit = createHit();
  const isCut = triangles.some((a, corner) =>
    findEdgeCrossing(bvh, positions, a, triangles[nextCorner(corner)], hit),
  );
  return isCut ? [hit.x, hit.y, hit.z] : undefined;
}

/** Whether skin lies on every side of it, or all but one, since a bust is open below. */
function isBuried(placed: Geometry, skin: Skin): boolean {
  const hit = createHit();
  const ways = [0, 1, 2].flatMap((axis) =>
    [1, -1].map((sign) => mapAxes((k) => (k === axis ? sign * skin.size : 0))),
  );
  return sampleSurface(placed, 20).every(
    ({ position }) =>
      ways.filter((way) => findCrossing(skin.bvh, vectorOf(position), vectorOf(add(position, way)), hit))
        .length >= 5,
  );
}

/** What is wrong with where an accessory sits on a model, if anything. */
export function checkFit(
  mesh: Geometry,
  accessory: SmashingAccessory,
  hairLength: number,
  skin: Skin = prepareSkin(mesh, measureBounds(mesh).center),
): FitProblem | undefined {
  const { name } = accessory;
  const placed = placeAccessory(accessory, skin.origin);
  const bvh = buildBvh(placed);
  const bounds = measureBounds(placed);
  const middle = subtract(measureBounds(mesh).center, skin.origin);
  const spots = sampleSurface(mesh, SAMPLES).map(({ position }) => subtract(position, skin.origin));
  const ratio = bounds.diagonal / skin.size;
  const units =
    ratio > OTHER_UNITS || ratio < 1 / OTHER_UNITS ** 2
      ? ` It is ${short(bounds.diagonal)} across and the model ${short(skin.size)}, so its file may be in other units.`
      : '';

  const hit = createHit();
  const beyond = distance(bounds.center, middle) + bounds.diagonal;
  const isCovered = (spot: Vec3): boolean =>
    findCrossing(
      bvh,
      vectorOf(spot),
      vectorOf(add(spot, scale(normalize(subtract(spot, middle)), beyond))),
      hit,
    );
  if (spots.filter(isCovered).length > 0.9 * SAMPLES)
    return {
      kind: 'swallows',
      message: `${name} swallows the whole model, so the hair is shut inside it.${units || ' Move it or make it smaller.'}`,
    };

  const local = {
    positions: mesh.positions.map((value, i) => value - skin.origin[i % 3]),
    triangles: mesh.triangles,
  };
  const cut = findCut(placed, skin.bvh) ?? findCut(local, bvh);
  if (cut) {
    const place = roundVector(skin.size, 3, add(cut, skin.origin)).join(', ');
    return {
      kind: 'cuts',
      message: `${name} cuts into the skin near ${place}.${units || ' Move it or make it larger to give the hair room.'}`,
    };
  }

  if (isBuried(placed, skin))
    return { kind: 'away', message: `${name} lies inside the model, where it touches no hair.${units}` };

  let gap = Infinity;
  for (const spot of spots) gap = distanceTo(bvh, ...spot, gap);
  const stride = Math.ceil(placed.triangles.length / 3000);
  for (let corner = 0; corner < placed.triangles.length; corner += stride)
    gap = distanceTo(skin.bvh, ...vec3At(placed.positions, placed.triangles[corner]), gap);
  const isNear = gap <= Math.max(hairLength, RESTING * bounds.diagonal);
  if (isNear && !units) return undefined;
  const advice =
    units || ' Move it onto the model, and check that both files have the same units and origin.';
  const where = isNear
    ? 'is nothing like the size of the model'
    : `lies far away, ${short(gap)} from the skin, and touches no hair`;
  return { kind: 'away', message: `${name} ${where}.${advice}` };
}
