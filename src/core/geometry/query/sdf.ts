import { clamp } from '../../base/scalar';
import { vec3At, type Vec3, mapAxes } from '../../base/vec3';
import { measureBounds } from '../mesh/bounds';
import type { Geometry } from '../mesh/mesh';
import { closestOnTriangle } from './closest-point';
import { markInside } from './inside';

/** Distances to a surface on a grid, negative inside. Plain data. */
export interface Sdf {
  /** Where the first node stands, in mesh space. */
  readonly origin: Vec3;
  readonly cell: number;
  /** Nodes along x, y and z. */
  readonly size: Vec3;
  /** In mesh units, with x running fastest. */
  readonly values: Float32Array;
}

export interface SdfOptions {
  /** The spacing of the nodes. Keep it the same through a shot, so that a part at rest keeps its values. */
  readonly cell?: number;
  /** How far from the surface distances are wanted. Farther out, a value is only known to be above this. */
  readonly reach?: number;
  /** The only part of space that is wanted. By default it is the surface's box, grown by `reach`. */
  readonly box?: { readonly min: Vec3; readonly max: Vec3 };
}

const CELLS_ACROSS = 72;
const MOST_NODES = 4_000_000;
/** Within this many cells of the surface, distances are measured to the triangle itself. */
const EXACT_CELLS = 3;
/** Keeps the grid's lines off the round coordinates where modellers put edges. */
const SHIFT: Vec3 = [0.3183099, 0.4142136, 0.2718282];
const FAR = 2 ** 40;
const closest = new Float64Array(5);

/** A spacing that suits a model: pass the rest pose. */
export const chooseCell = (geometry: Geometry): number =>
  measureBounds(geometry).diagonal / CELLS_ACROSS || 1;

/** For each node: its squared distance, and the triangle and point that it is measured to. */
interface Nearest {
  readonly squared: Float32Array;
  readonly triangle: Int32Array;
  readonly point: Float32Array;
}

function seedNearest(points: Float64Array, triangles: Uint32Array, [nx, ny, nz]: Int32Array): Nearest {
  const squared = new Float32Array(nx * ny * nz).fill(FAR);
  const triangle = new Int32Array(squared.length);
  const point = new Float32Array(squared.length * 3);
  const box = new Float64Array(6);
  for (let corner = 0; corner < triangles.length; corner += 3) {
    const a = triangles[corner] * 3;
    const b = triangles[corner + 1] * 3;
    const c = triangles[corner + 2] * 3;
    for (let k = 0; k < 3; k++) {
      box[k] = Math.min(points[a + k], points[b + k], points[c + k]);
      box[k + 3] = Math.max(points[a + k], points[b + k], points[c + k]);
    }
    const x1 = Math.min(nx - 1, Math.ceil(box[3])) | 0;
    const y1 = Math.min(ny - 1, Math.ceil(box[4])) | 0;
    const z1 = Math.min(nz - 1, Math.ceil(box[5])) | 0;
    for (let z = Math.max(0, Math.floor(box[2])) | 0; z <= z1; z++) {
      const dz = z < box[2] ? box[2] - z : z > box[5] ? z - box[5] : 0;
      for (let y = Math.max(0, Math.floor(box[1])) | 0; y <= y1; y++) {
        const dy = y < box[1] ? box[1] - y : y > box[4] ? y - box[4] : 0;
        for (let x = Math.max(0, Math.floor(box[0])) | 0; x <= x1; x++) {
          const dx = x < box[0] ? box[0] - x : x > box[3] ? x - box[3] : 0;
          const node = x + nx * (y + ny * z);
          const toBox = dx * dx + dy * dy + dz * dz;
          if (toBox > 1.01 || toBox >= squared[node]) continue;
          const here = closestOnTriangle(points, a, b, c, x, y, z, closest);
          // Most of a large triangle's box is far from it, and can be stepped over.
          if (here > 9) x += (Math.sqrt(here) | 0) - 2;
          if (here > 1.01 || here >= squared[node]) continue;
          squared[node] = here;
          triangle[node] = corner;
          point[node * 3] = closest[0];
          point[node * 3 + 1] = closest[1];
          point[node * 3 + 2] = closest[2];
        }
      }
    }
  }
  return { squared, triangle, point };
}

/** Faces inside the body, as where a leg sinks into the belly, are no way out of it. */
function forgetBuried({ squared }: Nearest, inside: Uint8Array, [nx, ny]: Int32Array): void {
  const slab = nx * ny;
  for (let n = slab; n < inside.length - slab; n++) {
    if (!inside[n]) continue;
    if (inside[n - 1] & inside[n + 1] & inside[n - nx] & inside[n + nx] & inside[n - slab] & inside[n + slab])
      squared[n] = FAR;
  }
}

/** Each node within `limit`, or inside, offers its nearest point to its three neighbours on one side. */
function sweep(
  nearest: Nearest,
  inside: Uint8Array,
  [nx, ny, nz]: Int32Array,
  way: 1 | -1,
  limit: number,
): void {
  const { squared, triangle, point } = nearest;
  const offer = (from: number, to: number, here: number): void => {
    if (here >= squared[to]) return;
    squared[to] = here;
    triangle[to] = triangle[from];
    point[to * 3] = point[from * 3];
    point[to * 3 + 1] = point[from * 3 + 1];
    point[to * 3 + 2] = point[from * 3 + 2];
  };
  const [x0, y0, z0] = way > 0 ? [0, 0, 0] : [nx - 1, ny - 1, nz - 1];
  const [x1, y1, z1] = way > 0 ? [nx - 1, ny - 1, nz - 1] : [0, 0, 0];
  for (let z = z0; z !== z1 + way; z += way) {
    for (let y = y0; y !== y1 + way; y += way) {
      for (let x = x0, node = x0 + nx * (y + ny * z); x !== x1 + way; x += way, node += way) {
        const own = squared[node];
        if (own > limit && (own >= FAR || !inside[node])) continue;
        if (x !== x1) offer(node, node + way, own + 1 + 2 * way * (x - point[node * 3]));
        if (y !== y1) offer(node, node + way * nx, own + 1 + 2 * way * (y - point[node * 3 + 1]));
        if (z !== z1) offer(node, node + way * nx * ny, own + 1 + 2 * way * (z - point[node * 3 + 2]));
      }
    }
  }
}

/**
 * The signed distance to a posed mesh. Parts that overlap count as one body, holes are bridged, and the
 * winding of the faces does not matter. A sheet, or a part thinner than a cell, has no inside.
 */
export function buildSdf(geometry: Geometry, options: SdfOptions = {}): Sdf {
  const { positions, triangles } = geometry;
  const bounds = measureBounds(geometry);
  if (!Number.isFinite(bounds.diagonal)) throw new RangeError('A distance field needs finite triangles.');
  const reach = options.reach ?? 0;
  const min = options.box?.min ?? mapAxes((axis) => bounds.min[axis] - reach);
  const max = options.box?.max ?? mapAxes((axis) => bounds.max[axis] + reach);
  const nodesAlong = (cell: number): Vec3 => mapAxes((axis) => Math.ceil((max[axis] - min[axis]) / cell) + 6);
  let cell = options.cell ?? chooseCell(geometry);
  while (nodesAlong(cell).reduce((a, b) => a * b) > MOST_NODES) cell *= 1.25;
  // Whole numbers that are held as such make the loops below much quicker.
  const size = Int32Array.from(nodesAlong(cell));
  const origin = mapAxes((axis) => (Math.floor(min[axis] / cell) - 1 - SHIFT[axis]) * cell);

  const points = new Float64Array(positions.length);
  for (let axis = 0; axis < 3; axis++)
    for (let i = axis; i < points.length; i += 3) points[i] = (positions[i] - origin[axis]) / cell;
  const inside = markInside(points, triangles, size);
  const nearest = seedNearest(points, triangles, size);
  forgetBuried(nearest, inside, size);
  const limit = (reach / cell + 2) ** 2;
  for (const way of [1, -1, 1] as const) sweep(nearest, inside, size, way, limit);

  const deepest = (bounds.diagonal / cell) ** 2;
  const { squared: values, triangle } = nearest;
  for (let z = 0, node = 0; z < size[2]; z++) {
    for (let y = 0; y < size[1]; y++) {
      for (let x = 0; x < size[0]; x++, node++) {
        let squared = clamp(values[node], 0, inside[node] ? deepest : limit);
        if (squared > 1 && values[node] < Math.min(limit, EXACT_CELLS ** 2)) {
          const at = triangle[node];
          const a = triangles[at] * 3;
          const b = triangles[at + 1] * 3;
          squared = closestOnTriangle(points, a, b, triangles[at + 2] * 3, x, y, z, closest);
        }
        values[node] = Math.sqrt(squared) * (inside[node] ? -cell : cell);
      }
    }
  }
  return { origin, cell, size: vec3At(size, 0), values };
}

/** The point that `readSdf` reads at, and then its distance. As arguments and a result, each number would be allocated. */
const probe = new Float64Array(4);

/** The signed distance at a point. Given `outward`, also writes the unit direction in which it grows. */
export function sampleSdf(sdf: Sdf, x: number, y: number, z: number, outward?: Float64Array): number {
  probe[0] = x;
  probe[1] = y;
  probe[2] = z;
  readSdf(sdf, outward);
  return probe[3];
}

function readSdf({ origin, cell, size, values }: Sdf, outward?: Float64Array): void {
  const gx = (probe[0] - origin[0]) / cell;
  const gy = (probe[1] - origin[1]) / cell;
  const gz = (probe[2] - origin[2]) / cell;
  const nx = size[0] | 0;
  const slab = (nx * size[1]) | 0;
  const cx = gx > 0 ? (gx < nx - 1.001 ? gx : nx - 1.001) : 0;
  const cy = gy > 0 ? (gy < size[1] - 1.001 ? gy : size[1] - 1.001) : 0;
  const cz = gz > 0 ? (gz < size[2] - 1.001 ? gz : size[2] - 1.001) : 0;
  const fx = cx - (cx | 0);
  const fy = cy - (cy | 0);
  const fz = cz - (cz | 0);
  const n = (cx | 0) + nx * (cy | 0) + slab * (cz | 0);
  const d00 = values[n + 1] - values[n];
  const d10 = values[n + nx + 1] - values[n + nx];
  const d01 = values[n + slab + 1] - values[n + slab];
  const d11 = values[n + slab + nx + 1] - values[n + slab + nx];
  const v00 = values[n] + d00 * fx;
  const v01 = values[n + slab] + d01 * fx;
  const e0 = values[n + nx] + d10 * fx - v00;
  const e1 = values[n + slab + nx] + d11 * fx - v01;
  const v0 = v00 + e0 * fy;
  const dz = v01 + e1 * fy - v0;
  if (outward) {
    const dx = (d00 + (d10 - d00) * fy) * (1 - fz) + (d01 + (d11 - d01) * fy) * fz;
    const dy = e0 + (e1 - e0) * fz;
    const slope = Math.sqrt(dx * dx + dy * dy + dz * dz);
    outward[0] = slope > 0 ? dx / slope : 0;
    outward[1] = slope > 0 ? dy / slope : 1;
    outward[2] = slope > 0 ? dz / slope : 0;
  }
  const beyond = (gx - cx) * (gx - cx) + (gy - cy) * (gy - cy) + (gz - cz) * (gz - cz);
  probe[3] = v0 + dz * fz + (beyond > 0 ? Math.sqrt(beyond) * cell : 0);
}
