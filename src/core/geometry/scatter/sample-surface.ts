// Stored grooms hold samples of the model that they were made on, so this stream of points must not change.
import { seededRandom } from '../../base/hash';
import { add, scale, subtract, type Vec3 } from '../../base/vec3';
import { normalOfCorners, triangleArea, triangleCorners } from '../mesh/measure';
import type { Geometry } from '../mesh/mesh';
import { PointGrid } from '../query/point-grid';

export interface SurfaceSample {
  readonly position: Vec3;
  /** Its triangle's normal. */
  readonly normal: Vec3;
  readonly triangle: number;
}

const TRIES = 24;

/** The area of a mesh, and the triangle that lies at a share of the way through it. */
export function listAreas(mesh: Geometry): { area: number; triangleAt(share: number): number } {
  let area = 0;
  const areaUpTo = new Float64Array(mesh.triangles.length / 3).map((_, t) => (area += triangleArea(mesh, t)));
  const triangleAt = (share: number): number => {
    let low = 0;
    for (let high = areaUpTo.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (areaUpTo[middle] > share * area) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  return { area, triangleAt };
}

function sampleTriangle(mesh: Geometry, triangle: number, random: () => number): SurfaceSample {
  const [a, b, c] = triangleCorners(mesh, triangle);
  const out = Math.sqrt(random());
  const side = random();
  const position = add(a, add(scale(subtract(b, a), out * (1 - side)), scale(subtract(c, a), out * side)));
  return { position, normal: normalOfCorners([a, b, c]), triangle };
}

/**
 * Dart throwing: `place` writes try after try as the grid's point number `index`, until one lies `gap` from the
 * points in the grid. Returns the number of that try, or where none fits, of the clearest.
 */
function findClearDart(
  grid: PointGrid,
  index: number,
  gap: number,
  tries: number,
  place: (dart: number) => void,
): number {
  let best = 0;
  for (let dart = 0, clearest = -1; dart < tries && clearest < gap * gap; dart++) {
    place(dart);
    grid.findNearest(grid.points, index);
    if (grid.least <= clearest) continue;
    best = dart;
    clearest = grid.least;
  }
  return best;
}

/**
 * Exactly `count` points, spread evenly by area and kept apart from each other and from `taken`.
 * A mesh with no area has none.
 */
export function sampleSurface(
  mesh: Geometry,
  count: number,
  seed = 1,
  taken: readonly Vec3[] = [],
): SurfaceSample[] {
  const { area, triangleAt } = listAreas(mesh);
  if (!(area > 0)) return [];
  // About as far apart as random darts can be kept before the surface fills up.
  const room = 0.8 * Math.sqrt(area / (count + taken.length));
  const places = new Float64Array((taken.length + count) * 3);
  places.set(taken.flat());
  const grid = PointGrid.of(places, room, taken.length);
  const random = seededRandom(seed);
  const darts: SurfaceSample[] = [];
  return Array.from({ length: count }, (_, i) => {
    const index = taken.length + i;
    const best = findClearDart(grid, index, room, TRIES, (dart) => {
      darts[dart] = sampleTriangle(mesh, triangleAt(random()), random);
      places.set(darts[dart].position, index * 3);
    });
    places.set(darts[best].position, index * 3);
    grid.add(index);
    return darts[best];
  });
}
