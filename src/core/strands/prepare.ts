import type { Mesh } from '../geometry/mesh/mesh';
import { adoptBody, bodyOf, type Body } from './body';
import { adoptScalp, scalpOf, type Scalp } from './scalp';

/** The slow, once-a-mesh part of growing strands. */
export interface PreparedSkin {
  readonly body: Body;
  readonly scalp: Scalp;
}

export const prepareSkin = (mesh: Mesh): PreparedSkin => ({ body: bodyOf(mesh), scalp: scalpOf(mesh) });

/** Takes over what a worker made from its copy of the mesh. */
export function adoptSkin(mesh: Mesh, { body, scalp }: PreparedSkin): void {
  adoptBody(mesh, body);
  adoptScalp({ ...scalp, mesh });
}
