// The glTF extension that `pelage ship --for three` writes and `pelage/three` reads. docs/reference/library.md describes it.
import type { Vec3 } from '../../base/vec3';
import type { Dynamics } from '../dynamics';
import type { Look } from '../look';

export const FUR_EXTENSION = 'PELAGE_fur';
export const FUR_EXTENSION_VERSION = 1;

/** The accessors that have an entry for each spring, and how many numbers are in one. */
export const SPRING_ACCESSORS = {
  positions: 3,
  /** The way that fur grows, and how open it is to the sky. */
  growth: 4,
  /** Three of the pieces' vertices, counted through all the pieces, and the weights of the second and third. */
  anchors: 3,
  shares: 2,
  /** The field, in the channels of `ATTRIBUTES`. */
  field0: 4,
  field1: 4,
  field2: 4,
  field3: 4,
  field4: 4,
} as const;

/** The same for each vertex of the surface that shells are drawn on. */
export const SURFACE_ACCESSORS = { spring: 1, uvs: 2, pattern: 2, tangent: 3 } as const;

/** A primitive that fur stands on, where one node shows it. */
export interface FurPiece {
  readonly node: number;
  readonly primitive: number;
  /** How many vertices it has, and an accessor of those that the fur follows. */
  readonly count: number;
  readonly vertices: number;
}

/** One groom. Lengths and positions are in stage space. */
export interface ShippedGroom {
  readonly name: string;
  readonly maxLength: number;
  readonly look: Look;
  readonly dynamics: Pick<Dynamics, 'inertia' | 'firmness' | 'damping'>;
  readonly pieces: readonly FurPiece[];
  readonly springs: Readonly<Record<keyof typeof SPRING_ACCESSORS, number>>;
  readonly surface: Readonly<Record<keyof typeof SURFACE_ACCESSORS, number>>;
  /** Accessors of indices: the surface, and a lighter one over the same vertices. */
  readonly triangles: number;
  readonly coarseTriangles: number;
  /** Textures: the tip's colour with the length, and the root's with the density. */
  readonly tipMap: number;
  readonly rootMap: number;
}

export interface FurExtension {
  readonly version: number;
  /** From stage space to the scene, column after column. */
  readonly matrix: readonly number[];
  readonly up: Vec3;
  /** How far the skin may stand out of the shells' surface. */
  readonly clearance: number;
  readonly grooms: readonly ShippedGroom[];
}
