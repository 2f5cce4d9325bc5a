import type { BakeMode } from '../document/tables';
import type { Sheet } from '../field/sheet';
import type { UpAxis } from '../base/up-axis';
import type { Vec3 } from '../base/vec3';
import type { Anchors } from '../geometry/rig/skin-motion';
import type { StageSpace } from '../base/stage-space';

/** A spring's distance to what the model wears, when nothing is near. */
export const OPEN_ROOM = 1000;

/** The surface point under each texel of the maps. */
export interface Atlas extends Sheet {
  /** Four bytes a texel: the material's colour times the vertex colour, in sRGB, and the material's index. */
  readonly tint: Uint8Array;
  /** Two numbers a texel: its place in its material's texture. Empty if no material has one. */
  readonly textureUvs: Float32Array;
}

/** One point for each distinct position of the shell mesh. Hair is shaped, lit and moved once a spring. */
export interface Springs extends Sheet {
  /** Four numbers a spring: the direction that fur grows in, and how open it is to the sky. */
  readonly growth: Float32Array;
  /** Four numbers a spring: where its neighbours start in `neighbours`, their count, and their mean distance. */
  readonly links: Float32Array;
  readonly neighbours: Float32Array;
}

/**
 * The surface that the skin and the shells are drawn on, in stage space: the mesh, made finer where its faces
 * are large and simpler where it is very dense.
 */
export interface ShellMesh {
  readonly positions: Float32Array;
  /** For shading the skin, so with hard edges. */
  readonly normals: Float32Array;
  /** Four numbers a vertex: its place in the baked maps, then in its material's texture. */
  readonly uvs: Float32Array;
  /** Two numbers a vertex: its place in the hair pattern, which has the scale of stage space. */
  readonly pattern: Float32Array;
  /** The way that the pattern's x runs. */
  readonly tangents: Float32Array;
  /** For each vertex, its spring. Vertices at one position share one, so fur cannot part at a seam. */
  readonly springs: Float32Array;
  /** For each vertex, an index into `Mesh.parts`. */
  readonly parts: Float32Array;
  readonly triangles: Uint32Array;
  /** For each triangle, the mesh's triangle that it stands for. */
  readonly sources: Uint32Array;
  /** Fewer triangles over the same vertices, for quick frames in which the others are only a few pixels each. */
  readonly coarseTriangles: Uint32Array;
  /** Whether it encloses a solid, so that no back face can ever be seen. */
  readonly closed: boolean;
  /** Runs of `triangles` entries that share a material. */
  readonly groups: readonly { readonly material: number; readonly start: number; readonly count: number }[];
}

export interface PreviewOptions {
  /** The width of the maps. */
  readonly size: number;
  readonly mode: BakeMode;
  /** Keeps large faces whole, to show what a shader that reads maps at vertices would. */
  readonly keepVertices?: boolean;
  /** Whether it is about to be replaced, and so is drawn at the least cost and never refined. */
  readonly isSketch?: boolean;
}

/** All that the viewport needs of a mesh. A worker makes it, once for each mesh and set of options. */
export interface Preview {
  readonly space: StageSpace;
  /** The model's box in stage space runs from minus this to this. */
  readonly halfSize: Vec3;
  /** The way that the model faces, for either up axis. */
  readonly forward: Record<UpAxis, Vec3>;
  readonly shellMesh: ShellMesh;
  /** The usual length of an edge of `shellMesh`. */
  readonly edge: number;
  readonly atlas: Atlas;
  readonly springs: Springs;
  /** Where each spring stands on the mesh. Only a mesh with a rig has them. */
  readonly anchors?: Anchors;
  /** See fins. */
  readonly fins: Float32Array;
  /** How much sky the model hides from the ground under it, for either up axis (see occlusion). */
  readonly groundShade: Record<UpAxis, Uint8Array>;
  /** The UV layout's edges, as pairs of points in the maps. */
  readonly layoutLines: Float32Array;
}
