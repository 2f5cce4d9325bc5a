import { buildSdf, type Sdf } from '../geometry/query/sdf';
import { measureBounds } from '../geometry/mesh/bounds';
import type { Mesh } from '../geometry/mesh/mesh';
import { stageSpaceOf } from '../base/stage-space';
import { entryOf, memoise } from '../base/collections';
import { growthNormals } from '../geometry/mesh/normals';

/** What hair grows from and is kept out of, in stage space. It is slow to make, and plain data, so a worker can. */
export interface Body extends Sdf {
  /** A sheet has no inside, so its hair stays above the plane of its own root instead. */
  readonly solid: boolean;
  /** Three numbers a vertex: the direction that hair grows in. */
  readonly normals: Float32Array;
}

const CELL = 1 / 128;
/** The most room that hair keeps from the body, in cells. */
export const MOST_LIFT = 5;

const ownNormalsOf = memoise(growthNormals);

function buildBody(mesh: Mesh): Body {
  const { origin, unit } = stageSpaceOf(measureBounds(mesh));
  const positions = mesh.positions.map((x, i) => (x - origin[i % 3]) / unit);
  const field = buildSdf({ positions, triangles: mesh.triangles }, { cell: CELL, reach: MOST_LIFT * CELL });
  const solid = field.values.some((distance) => distance < -field.cell);
  return { ...field, solid, normals: ownNormalsOf(mesh) };
}

const bodies = new WeakMap<Mesh, Body>();

export const bodyOf = (mesh: Mesh): Body => entryOf(bodies, mesh, () => buildBody(mesh));

/** The body's normals, without waiting for the rest of it. */
export const growthOf = (mesh: Mesh): Float32Array => bodies.get(mesh)?.normals ?? ownNormalsOf(mesh);

export const adoptBody = (mesh: Mesh, body: Body): void => void bodies.set(mesh, body);
