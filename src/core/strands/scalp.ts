import { entryOf } from '../base/collections';
import { maskParts } from '../field/stamp';
import type { Mesh } from '../geometry/mesh/mesh';
import { prepareScatter, type ScatterSurface } from '../geometry/scatter/scatter';

/** Some parts of a mesh, ready to be scattered over. */
export interface Scalp extends ScatterSurface {
  readonly mesh: Mesh;
}

const known = new WeakMap<Mesh, Map<string, Scalp>>();

function buildScalp(mesh: Mesh, parts: readonly string[]): Scalp {
  const mask = parts.length > 0 ? maskParts(mesh.parts, parts) : undefined;
  return { ...prepareScatter(mesh, mask && ((triangle) => !!mask[mesh.partOf[triangle]])), mesh };
}

/** With no names, the whole mesh. The same arguments give the same object. */
export function scalpOf(mesh: Mesh, parts: readonly string[] = []): Scalp {
  const scalps = known.get(mesh) ?? new Map<string, Scalp>();
  const key = JSON.stringify(parts);
  const scalp = scalps.get(key) ?? buildScalp(mesh, parts);
  known.set(mesh, scalps.set(key, scalp));
  return scalp;
}

/** Takes a scalp of the whole mesh that was made elsewhere, unless there is one. */
export const adoptScalp = (scalp: Scalp): Scalp =>
  entryOf(
    entryOf(known, scalp.mesh, () => new Map<string, Scalp>()),
    '[]',
    () => scalp,
  );
