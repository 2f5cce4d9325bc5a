import type { BakeMode } from '../groom/tables';
import type { Vec3 } from '../math/vec3';
import type { StageSpace } from './space';

/** Points are culled and redrawn in square tiles of this many a side. */
export const TILE = 16;

/** Surface points laid out as a picture, bottom row first, for the GPU to evaluate the field at. */
export interface Sheet {
  /** Both are multiples of TILE. */
  readonly width: number;
  readonly height: number;
  /** Four numbers a point: its position in stage space, and its part, or -1 where there is no surface. */
  readonly positions: Float32Array;
  /** Four numbers a point: its normal, and its polygon. */
  readonly normals: Float32Array;
  /** Two numbers a point: the mesh's own UV there. */
  readonly uvs: Float32Array;
  /** One Region a tile, in mesh space (see field/reach). */
  readonly regions: Float64Array;
}

/**
 * The surface that the skin and the shells are drawn on, in stage space: the mesh, made finer where its faces
 * are large and simpler where it is very dense.
 */
export interface Carrier {
  readonly positions: Float32Array;
  /** For shading the skin, so with hard edges. */
  readonly normals: Float32Array;
  /** Four numbers a vertex: its place in the baked maps, then the mesh's own UV. */
  readonly uvs: Float32Array;
  /** Four numbers a vertex: its place in the hair pattern, and the pattern's x axis as an index (see charts). */
  readonly pattern: Float32Array;
  /** sRGB, three numbers a vertex. */
  readonly colors: Float32Array;
  /** For each vertex, its guide. Vertices at one position share one, so fur cannot part at a seam. */
  readonly guides: Float32Array;
  /** For each vertex, an index into `Mesh.parts`. */
  readonly parts: Float32Array;
  readonly triangles: Uint32Array;
  /** Runs of `triangles` entries that share a material. */
  readonly groups: readonly { readonly material: number; readonly start: number; readonly count: number }[];
}

/** All that the viewport needs of a mesh. A worker makes it, once for each mesh and bake mode. */
export interface Preview {
  readonly space: StageSpace;
  /** The model's box in stage space runs from minus this to this. */
  readonly halfSize: Vec3;
  readonly mode: BakeMode;
  readonly carrier: Carrier;
  /** The surface point under each texel of the maps. */
  readonly atlas: Sheet;
  /** One point for each distinct position of the carrier. */
  readonly guides: Sheet;
}
