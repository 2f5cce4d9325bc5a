import type { Mesh } from '../core/mesh/mesh';
import { nextCorner } from '../core/mesh/weld';
import { joinBytes } from './text';

const LINES_AT_ONCE = 20_000;

/** Line breaks, comments and continuations would let a name become a statement. */
const objName = (name: string): string => name.replace(/[\p{Cc}\u2028\u2029#\\]+/gu, '_').trim() || '_';

/** Enough digits to give the same 32-bit number back. */
const single = (value: number): string => {
  const short = Number(value.toPrecision(7));
  return String(Math.fround(short) === value ? short : Number(value.toPrecision(9)));
};

/** The corners around a polygon that was cut into triangles, unless a seam now runs through it. */
function outline({ triangles, uvs }: Mesh, first: number, end: number): number[] | undefined {
  const key = (corner: number): string => `${triangles[corner]}/${uvs.index[corner]}`;
  const corners = Array.from({ length: (end - first) * 3 }, (_, i) => first * 3 + i);
  const edges = new Set(corners.map((corner) => `${key(corner)} ${key(nextCorner(corner))}`));
  const rim = corners.filter((corner) => !edges.has(`${key(nextCorner(corner))} ${key(corner)}`));
  const startingAt = new Map(rim.map((corner) => [key(corner), corner]));
  if (rim.length !== end - first + 2 || startingAt.size !== rim.length) return undefined;
  const loop = [rim[0]];
  while (loop.length < rim.length) {
    const next = startingAt.get(key(nextCorner(loop[loop.length - 1])));
    if (next === undefined || next === rim[0]) return undefined;
    loop.push(next);
  }
  return loop;
}

function* partLines(mesh: Mesh, part: number): Generator<string> {
  const material = mesh.materials[mesh.parts[part].material].name;
  const [object = material, ...groups] = mesh.parts[part].names.filter((name) => name !== material);
  yield `o ${objName(object)}`;
  yield `g ${(groups.length > 0 ? groups : [object]).map(objName).join(' ')}`;
  yield `usemtl ${objName(material)}`;
}

function* objLines(mesh: Mesh): Generator<string> {
  const { positions, colors, uvs, normals, triangles, polygonOf, partOf } = mesh;
  yield '# Written by Pelage';
  for (let i = 0; i < positions.length; i += 3) {
    const color = colors ? ` ${single(colors[i])} ${single(colors[i + 1])} ${single(colors[i + 2])}` : '';
    yield `v ${positions[i]} ${positions[i + 1]} ${positions[i + 2]}${color}`;
  }
  for (let i = 0; i < uvs.values.length; i += 2)
    yield `vt ${single(uvs.values[i])} ${single(uvs.values[i + 1])}`;
  for (let i = 0; i < normals.values.length; i += 3) {
    yield `vn ${single(normals.values[i])} ${single(normals.values[i + 1])} ${single(normals.values[i + 2])}`;
  }
  const face = (corners: number[]): string =>
    `f ${corners.map((c) => `${triangles[c] + 1}/${uvs.index[c] + 1}/${normals.index[c] + 1}`).join(' ')}`;
  for (let first = 0, end = 0; first < polygonOf.length; first = end) {
    while (polygonOf[end] === polygonOf[first]) end++;
    if (partOf[first] !== partOf[first - 1]) yield* partLines(mesh, partOf[first]);
    const polygon = end - first > 1 ? outline(mesh, first, end) : undefined;
    if (polygon) yield face(polygon);
    else for (let t = first; t < end; t++) yield face([t * 3, t * 3 + 1, t * 3 + 2]);
  }
}

/** Keeps the mesh's vertex order, polygons, parts, units and axes. */
export function writeObj(mesh: Mesh): Uint8Array {
  const encoder = new TextEncoder();
  const pieces: Uint8Array[] = [];
  let lines: string[] = [];
  for (const line of objLines(mesh)) {
    if (lines.push(`${line}\n`) < LINES_AT_ONCE) continue;
    pieces.push(encoder.encode(lines.join('')));
    lines = [];
  }
  return joinBytes([...pieces, encoder.encode(lines.join(''))]);
}
