import { hash } from '../../base/hash';
import { RIG_ARRAY_NAMES, type Rig } from '../rig/rig';
import type { Mesh } from './mesh';

function mixWords(lanes: Int32Array, view: DataView): void {
  let [a, b, c, d] = [lanes[0], lanes[1], lanes[2], lanes[3]];
  for (let at = 0, end = view.byteLength; at < end; at += 4) {
    const word = view.getInt32(at, true);
    a = Math.imul(a ^ word, 0x9e3779b1);
    a ^= a >>> 15;
    b = (Math.imul(b ^ (b >>> 13), 0x85ebca6b) + a) | 0;
    c = (Math.imul(c ^ (c >>> 16), 0xc2b2ae35) + (b ^ word)) | 0;
    d = (Math.imul(d ^ (d >>> 14), 0x27d4eb2f) + c) | 0;
  }
  lanes.set([a, b, c, d]);
}

/** Four lanes of 32 bits. It tells contents apart, and is no defence against someone who wants a clash. */
function digest(pieces: readonly (ArrayBufferView | undefined)[]): string {
  const lanes = Int32Array.of(1, 2, 3, 4);
  const mixIn = (words: readonly number[]): void =>
    mixWords(lanes, new DataView(Int32Array.from(words).buffer));
  for (const piece of pieces) {
    mixIn([piece?.byteLength ?? -1]);
    if (!piece) continue;
    const { buffer, byteOffset, byteLength } = piece;
    const whole = byteLength - (byteLength % 4);
    mixWords(lanes, new DataView(buffer, byteOffset, whole));
    mixIn([...new Uint8Array(buffer, byteOffset + whole, byteLength - whole)]);
  }
  return [...lanes].map((lane) => hash(lane).toString(16).padStart(8, '0')).join('');
}

export const hashBytes = (bytes: ArrayBufferView): string => digest([bytes]);

const rigPieces = (rig: Rig): ArrayBufferView[] => [
  new TextEncoder().encode(JSON.stringify([rig.joints, rig.morphs, rig.clips])),
  ...RIG_ARRAY_NAMES.map((name) => rig[name]),
];

/** Leaves out the name, unit and axis. Version 1 autosaves and smashes are keyed by it, so it must never change. */
export function hashMesh(mesh: Mesh): string {
  const labels = [
    mesh.uvSource,
    mesh.parts.map(({ names, material }) => [names, material]),
    mesh.materials.map(({ name, color, texture }) => [name, color, texture?.name]),
  ];
  const textures = new Set(mesh.materials.map(({ texture }) => texture?.bytes));
  const textureKeys = new Map([...textures].map((bytes) => [bytes, bytes && hashBytes(bytes)]));
  return digest([
    new TextEncoder().encode(
      JSON.stringify([labels, mesh.materials.map((m) => textureKeys.get(m.texture?.bytes))]),
    ),
    mesh.positions,
    mesh.triangles,
    mesh.colors,
    mesh.polygonOf,
    mesh.partOf,
    ...[mesh.uvs, mesh.textureUvs, mesh.normals].flatMap((data) => [data?.values, data?.index]),
    ...(mesh.rig ? rigPieces(mesh.rig) : []),
  ]);
}
