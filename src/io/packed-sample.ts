// The opening sample as it is once read, so that the first screen needs no reader. It is never stored, so it has no version.
import { newId } from '../core/document/create';
import type { Groom, Volume } from '../core/document/groom';
import type { Model } from '../core/document/project';
import type { Mesh } from '../core/geometry/mesh/mesh';
import { completeNormals } from '../core/geometry/mesh/normals';

export interface ReadSample {
  readonly model: Model;
  readonly groom: Groom;
}

/** A list for each of a value's numbers, of the steps from one value to the next. Small whole numbers compress well. */
type Steps = readonly (readonly number[])[];
type PackedCorners = Readonly<Record<'values' | 'index', Steps>>;

export interface PackedSample {
  readonly model: Omit<Model, 'mesh' | 'source'>;
  readonly mesh: Pick<Mesh, 'name' | 'uvSource' | 'parts' | 'materials'> &
    Readonly<Record<'positions' | 'triangles' | 'polygonOf' | 'partOf', Steps>> &
    Readonly<Record<'uvs' | 'normals', PackedCorners>>;
  readonly groom: Omit<Groom, 'volumes'> & { readonly volumes: readonly Omit<Volume, 'id'>[] };
}

/** The samples' OBJ files have this many decimals. Only normals change a little, since reading has made them unit length. */
const SCALE = { positions: 1e5, uvs: 1e4, normals: 1e3 };

function toSteps(numbers: ArrayLike<number>, width = 1, scale = 1): Steps {
  const whole = (at: number): number => (at < 0 ? 0 : Math.round(numbers[at] * scale));
  return Array.from({ length: width }, (_, k) =>
    Array.from(
      { length: numbers.length / width },
      (_, i) => whole(i * width + k) - whole((i - 1) * width + k),
    ),
  );
}

function fromSteps(steps: Steps, scale = 1): Float64Array {
  const numbers = new Float64Array(steps.length * steps[0].length);
  for (const [k, list] of steps.entries())
    for (let i = 0, sum = 0; i < list.length; i++) numbers[i * steps.length + k] = (sum += list[i]) / scale;
  return numbers;
}

/** For a plain mesh: no colours, textures or rig. */
export function packSample({ model: { mesh, source, ...model }, groom }: ReadSample): PackedSample {
  const { name, uvSource, parts, materials, triangles } = mesh;
  const corners = (kind: 'uvs' | 'normals', width: number): PackedCorners => ({
    values: toSteps(mesh[kind].values, width, SCALE[kind]),
    // A corner's value is numbered much as its vertex is.
    index: toSteps(Int32Array.from(mesh[kind].index, (index, corner) => index - triangles[corner])),
  });
  return {
    model,
    mesh: {
      ...{ name, uvSource, parts, materials },
      positions: toSteps(mesh.positions, 3, SCALE.positions),
      triangles: toSteps(triangles),
      polygonOf: toSteps(mesh.polygonOf),
      partOf: toSteps(mesh.partOf),
      uvs: corners('uvs', 2),
      normals: corners('normals', 3),
    },
    groom: { ...groom, volumes: groom.volumes.map(({ id, ...volume }) => volume) },
  };
}

export function unpackSample({ model, mesh, groom }: PackedSample): ReadSample {
  const positions = fromSteps(mesh.positions, SCALE.positions);
  const triangles = new Uint32Array(fromSteps(mesh.triangles));
  const corners = (kind: 'uvs' | 'normals'): Mesh['uvs'] => ({
    values: new Float32Array(fromSteps(mesh[kind].values, SCALE[kind])),
    index: new Uint32Array(fromSteps(mesh[kind].index).map((offset, corner) => offset + triangles[corner])),
  });
  return {
    model: {
      ...model,
      mesh: {
        ...mesh,
        positions,
        triangles,
        polygonOf: new Uint32Array(fromSteps(mesh.polygonOf)),
        partOf: new Uint32Array(fromSteps(mesh.partOf)),
        uvs: corners('uvs'),
        normals: completeNormals({ positions, triangles }, corners('normals')),
      },
    },
    groom: { ...groom, volumes: groom.volumes.map((volume) => ({ ...volume, id: newId() }) as Volume) },
  };
}
