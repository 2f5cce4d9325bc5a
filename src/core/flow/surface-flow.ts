import { add, distance, dot, normalize, ORIGIN, scale, subtract, type Vec3 } from '../math/vec3';
import type { Cloud } from '../surface/point-finder';
import { alongSurface } from '../surface/vectors';

/** A step through the air costs this many on the surface: it joins separate shells, but is no short cut between legs. */
const AIR = 1000;
const SMOOTHING = 3;

/** Dijkstra's distances over the points, each of which is linked to those within `reach` on the same sheet. */
function measureFrom(
  { points, normals }: Cloud,
  source: Vec3,
  reach: number,
): { distances: Float64Array; links: number[][] } {
  const stepCost = (gap: number): number => (gap < reach ? gap : gap * AIR);
  const distances = Float64Array.from(points, (point) => stepCost(distance(point, source)));
  const links = points.map((): number[] => []);
  const flat = Float64Array.from(points.flat());
  const waiting = Uint32Array.from(points.keys());

  let next = distances.indexOf(Math.min(...distances));
  for (let left = waiting.length - 1; left >= 0; left--) {
    const a = waiting[next];
    waiting[next] = waiting[left];
    let least = Infinity;
    for (let slot = 0; slot < left; slot++) {
      const b = waiting[slot];
      const dx = flat[b * 3] - flat[a * 3];
      const dy = flat[b * 3 + 1] - flat[a * 3 + 1];
      const dz = flat[b * 3 + 2] - flat[a * 3 + 2];
      const gap = Math.sqrt(dx * dx + dy * dy + dz * dz);
      let cost = gap * AIR;
      if (gap < reach) {
        const opposed = dot(normals[a], normals[b]) < -0.3;
        // Back to back is a thin part such as an ear. Face to face is a gap.
        if (!opposed || dot(subtract(normals[a], normals[b]), [dx, dy, dz]) < 0) {
          cost = gap;
          links[a].push(b);
          links[b].push(a);
        }
      }
      if (distances[a] + cost < distances[b]) distances[b] = distances[a] + cost;
      if (distances[b] < least) {
        least = distances[b];
        next = slot;
      }
    }
  }
  return { distances, links };
}

/** At each point, the unit direction along the surface that leads away from `source`. */
export function surfaceFlow(cloud: Cloud, source: Vec3, spacing: number): Vec3[] {
  const { points, normals } = cloud;
  const { distances, links } = measureFrom(cloud, source, spacing * 2.6);

  let flow = points.map((point, a) => {
    // A least-squares slope, found by descent. A plain average would lean inward at an open edge.
    let slope = ORIGIN;
    const steps = links[a].map((b) => {
      const offset = subtract(points[b], point);
      return {
        way: normalize(offset),
        rise: (distances[b] - distances[a]) / (distance(points[b], point) || 1),
      };
    });
    for (let round = 0; round < 4; round++) {
      const miss = steps.reduce((sum, { way, rise }) => add(sum, scale(way, rise - dot(way, slope))), ORIGIN);
      slope = alongSurface(add(slope, scale(miss, 1.5 / Math.max(1, steps.length))), normals[a]);
    }
    return slope;
  });
  // Where two fronts meet, behind a leg or under the belly, smoothing turns them to run side by side.
  for (let pass = 0; pass < SMOOTHING; pass++) {
    const before = flow;
    flow = before.map((own, a) =>
      normalize(
        alongSurface(
          links[a].reduce((sum, b) => add(sum, before[b]), own),
          normals[a],
        ),
      ),
    );
  }
  return flow;
}
