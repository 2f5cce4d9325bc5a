import type { UpAxis } from '../base/up-axis';
import { dot, vec3At, type Vec3 } from '../base/vec3';
import { acrossOf } from '../geometry/curves/ellipse';
import type { WeldedMesh } from './welded-mesh';

/** The ground's shade covers a square of this half-width, in stage space, with this many texels a side. */
export const GROUND_REACH = 1.1;
export const GROUND_SIZE = 128;

const DIRECTIONS = 64;
const VIEW = 96;
/** Lifts each test clear of the coarse depth map's own surface. */
const LIFT = 0.014;

/** How far toward the direction the model reaches, seen from it. Stage space fits a ball of radius 0.5. */
interface DepthView {
  readonly axes: readonly [Vec3, Vec3, Vec3];
  readonly depths: Float32Array;
}

function viewFrom(welded: WeldedMesh, toward: Vec3): DepthView {
  const axes = [...acrossOf(toward), toward] as const;
  const seen = new Float32Array(welded.positions.length);
  for (let node = 0; node < seen.length / 3; node++) {
    const position = vec3At(welded.positions, node);
    seen[node * 3] = (dot(position, axes[0]) + 0.5) * VIEW - 0.5;
    seen[node * 3 + 1] = (dot(position, axes[1]) + 0.5) * VIEW - 0.5;
    seen[node * 3 + 2] = dot(position, toward);
  }
  const depths = new Float32Array(VIEW * VIEW).fill(-Infinity);
  for (let corner = 0; corner < welded.triangles.length; corner += 3) {
    const a = welded.triangles[corner] * 3;
    const b = welded.triangles[corner + 1] * 3;
    const c = welded.triangles[corner + 2] * 3;
    const bx = seen[b] - seen[a];
    const by = seen[b + 1] - seen[a + 1];
    const cx = seen[c] - seen[a];
    const cy = seen[c + 1] - seen[a + 1];
    const area = bx * cy - by * cx;
    const right = Math.min(VIEW - 1, seen[a] + Math.max(0, bx, cx));
    const top = Math.min(VIEW - 1, seen[a + 1] + Math.max(0, by, cy));
    for (let y = Math.max(0, Math.ceil(seen[a + 1] + Math.min(0, by, cy))); y <= top; y++) {
      for (let x = Math.max(0, Math.ceil(seen[a] + Math.min(0, bx, cx))); x <= right; x++) {
        const u = ((x - seen[a]) * cy - (y - seen[a + 1]) * cx) / area;
        const v = (bx * (y - seen[a + 1]) - by * (x - seen[a])) / area;
        if (!(u >= 0 && v >= 0 && u + v <= 1)) continue;
        const depth = seen[a + 2] + u * (seen[b + 2] - seen[a + 2]) + v * (seen[c + 2] - seen[a + 2]);
        if (depth > depths[y * VIEW + x]) depths[y * VIEW + x] = depth;
      }
    }
  }
  return { axes, depths };
}

/** The cosine-weighted share of the sky that each point sees, from `lift` along its normal. */
function openness(
  views: readonly DepthView[],
  points: Float64Array,
  normals: Float32Array,
  lift: number,
): Float64Array {
  const [open, all] = [new Float64Array(points.length / 3), new Float64Array(points.length / 3)];
  const lookFrom = ({ axes: [[rx, ry, rz], [ux, uy, uz], [tx, ty, tz]], depths }: DepthView): void => {
    for (let point = 0, at = 0; at < points.length; point++, at += 3) {
      const weight = tx * normals[at] + ty * normals[at + 1] + tz * normals[at + 2];
      if (weight <= 0) continue;
      const x = points[at] + normals[at] * lift;
      const y = points[at + 1] + normals[at + 1] * lift;
      const z = points[at + 2] + normals[at + 2] * lift;
      const column = Math.floor((x * rx + y * ry + z * rz + 0.5) * VIEW);
      const row = Math.floor((x * ux + y * uy + z * uz + 0.5) * VIEW);
      const isInView = column >= 0 && column < VIEW && row >= 0 && row < VIEW;
      if (!(isInView && depths[row * VIEW + column] > x * tx + y * ty + z * tz)) open[point] += weight;
      all[point] += weight;
    }
  };
  views.forEach(lookFrom);
  return open.map((seen, point) => (all[point] > 0 ? seen / all[point] : 1));
}

function shadeGround(views: readonly DepthView[], halfSize: Vec3, up: UpAxis): Uint8Array {
  const across = (texel: number): number => (((texel + 0.5) / GROUND_SIZE) * 2 - 1) * GROUND_REACH;
  const points = new Float64Array(GROUND_SIZE ** 2 * 3);
  const normals = new Float32Array(points.length);
  const [height, depth, sign] = up === 'y' ? [1, 2, -1] : [2, 1, 1];
  for (let texel = 0; texel < GROUND_SIZE ** 2; texel++) {
    points[texel * 3] = across(texel % GROUND_SIZE);
    points[texel * 3 + depth] = sign * across(Math.floor(texel / GROUND_SIZE));
    points[texel * 3 + height] = -halfSize[height];
    normals[texel * 3 + height] = 1;
  }
  const above = views.filter(({ axes }) => axes[2][height] > 0);
  return Uint8Array.from(openness(above, points, normals, -LIFT), (open) => Math.round((1 - open) * 255));
}

/** Ambient occlusion at each node and on the ground, from small depth maps all round the model. */
export function measureOcclusion(
  welded: WeldedMesh,
  halfSize: Vec3,
): { open: Float32Array; groundShade: { y: Uint8Array; z: Uint8Array } } {
  const views = Array.from({ length: DIRECTIONS }, (_, i) => {
    const height = 1 - (2 * i + 1) / DIRECTIONS;
    const around = i * Math.PI * (3 - Math.sqrt(5));
    const radius = Math.sqrt(1 - height * height);
    return viewFrom(welded, [radius * Math.cos(around), height, radius * Math.sin(around)]);
  });
  const raw = openness(views, welded.positions, welded.normals, LIFT);
  const open = Float32Array.from(
    welded.neighbours,
    (around, node) => around.reduce((sum, other) => sum + raw[other], raw[node]) / (around.length + 1),
  );
  return {
    open,
    groundShade: { y: shadeGround(views, halfSize, 'y'), z: shadeGround(views, halfSize, 'z') },
  };
}
