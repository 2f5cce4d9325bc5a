import { groupBy } from '../../base/collections';
import type { AtlasLayout } from './layout';
import { rasteriseAtlas } from './rasterise';
import type { Mesh } from '../mesh/mesh';
import { nextCorner } from '../mesh/weld';

/** Texture sets are compared for collisions on a grid this coarse. */
const PROBE = 96;
/** UVs may overshoot a tile by this much and still belong to it. */
const SLACK = 0.004;
const MAX_PAGES = 256;
const GUTTER = 0.01;

/** For each triangle, the UV square that its middle lies in; and whether they are UDIM tiles, not wrapping. */
function findSquares({ uvs: { values, index } }: Mesh): { squares: Int32Array; udim: boolean } {
  const squares = new Int32Array((index.length / 3) * 2);
  let udim = true;
  for (let corner = 0; corner < index.length; corner += 3) {
    for (let axis = 0; axis < 2; axis++) {
      const a = values[index[corner] * 2 + axis];
      const b = values[index[corner + 1] * 2 + axis];
      const c = values[index[corner + 2] * 2 + axis];
      const square = Math.floor((a + b + c) / 3 - SLACK / 8);
      const inside = Math.min(a, b, c) >= square - SLACK && Math.max(a, b, c) <= square + 1 + SLACK;
      squares[(corner / 3) * 2 + axis] = Math.max(a, b, c) <= SLACK && Math.min(a, b, c) >= 0 ? 0 : square;
      if (Math.min(a, b, c) < -SLACK || !inside || square >= (axis === 0 ? 10 : 100)) udim = false;
    }
  }
  return { squares, udim };
}

/** The triangles of each material and UDIM tile. */
function findPages(mesh: Mesh, squares: Int32Array, udim: boolean): number[][] {
  const pages = groupBy(mesh.partOf.keys(), (triangle) => {
    const tile = udim ? squares[triangle * 2] + squares[triangle * 2 + 1] * 10 : 0;
    return mesh.parts[mesh.partOf[triangle]].material * 1000 + tile;
  });
  return [...pages.values()];
}

/** Pages that do not collide share a slot, so that they keep their resolution. */
function assignSlots(mesh: Mesh, pages: readonly number[][]): number[] {
  const slots: Uint8Array[] = [];
  return pages.map((page, number) => {
    if (number >= MAX_PAGES) return number % slots.length;
    const layout = { uvs: mesh.uvs, triangles: Uint32Array.from(page), wrap: true };
    const { covered } = rasteriseAtlas(layout, PROBE, 0);
    const area = covered.reduce((sum, on) => sum + on, 0);
    const fits = (taken: Uint8Array): boolean =>
      covered.reduce((sum, on, texel) => sum + (on & taken[texel]), 0) <= area * 0.05;
    let slot = slots.findIndex(fits);
    if (slot < 0) slot = slots.push(new Uint8Array(PROBE * PROBE)) - 1;
    covered.forEach((on, texel) => (slots[slot][texel] |= on));
    return slot;
  });
}

/**
 * Where the viewport keeps each triangle's texels. That is the mesh's own layout when one map holds it all;
 * otherwise the texture sets and UDIM tiles stand side by side in one map, in reading order.
 */
export function layOutMaps(mesh: Mesh): AtlasLayout {
  const { squares, udim } = findSquares(mesh);
  const pages = findPages(mesh, squares, udim);
  const slotOf = pages.length > 1 ? assignSlots(mesh, pages) : [0];
  const side = Math.ceil(Math.sqrt(slotOf.reduce((a, b) => Math.max(a, b)) + 1));
  if (side === 1) return { uvs: mesh.uvs, wrap: true };

  const values = new Float32Array(mesh.uvs.index.length * 2);
  const eachValue = (page: readonly number[], visit: (at: number, axis: number) => void): void => {
    for (const triangle of page) for (let k = 0; k < 6; k++) visit(triangle * 6 + k, k & 1);
  };
  // Islands that cross the edge of their square need a margin, as slots cannot wrap.
  let margin = 0;
  for (const page of pages) {
    eachValue(page, (at, axis) => {
      const own = mesh.uvs.values[mesh.uvs.index[at >> 1] * 2 + axis];
      values[at] = own - squares[Math.floor(at / 6) * 2 + axis];
      margin = Math.min(0.25, Math.max(margin, -values[at], values[at] - 1));
    });
  }
  pages.forEach((page, number) => {
    const cell = [slotOf[number] % side, side - 1 - Math.floor(slotOf[number] / side)];
    eachValue(page, (at, axis) => {
      const within = (values[at] + margin + GUTTER) / (1 + 2 * (margin + GUTTER));
      values[at] = (cell[axis] + Math.min(1, Math.max(0, within))) / side;
    });
  });
  return { uvs: { values, index: Uint32Array.from(mesh.uvs.index, (_, corner) => corner) }, wrap: false };
}

const MAX_LINE_TRIANGLES = 40_000;

/** The edges of the file's polygons in the maps. A denser mesh would show as a solid sheet, so it gets none. */
export function traceLayout({ triangles, polygonOf }: Mesh, { uvs }: AtlasLayout): Float32Array {
  if (polygonOf.length > MAX_LINE_TRIANGLES) return new Float32Array(0);
  const lines: number[] = [];
  const addEnd = (corner: number): number =>
    lines.push(uvs.values[uvs.index[corner] * 2], uvs.values[uvs.index[corner] * 2 + 1]);
  // A polygon's triangles follow each other, and an edge that it has twice is one of our own diagonals.
  const edges = new Map<number, number>();
  polygonOf.forEach((polygon, triangle) => {
    for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
      const [a, b] = [triangles[corner], triangles[nextCorner(corner)]];
      const key = Math.min(a, b) * 2 ** 26 + Math.max(a, b);
      if (!edges.delete(key)) edges.set(key, corner);
    }
    if (polygonOf[triangle + 1] === polygon) return;
    for (const corner of edges.values()) [corner, nextCorner(corner)].forEach(addEnd);
    edges.clear();
  });
  return Float32Array.from(lines);
}
