import { UP, type UpAxis } from '../../base/up-axis';
import { DEFAULT_VALUES } from '../../document/attributes';
import { createGroom } from '../../document/create';
import { NEW_GRAPH } from '../../document/graph/default-graph';
import type { Groom } from '../../document/groom';
import { upOf } from '../../document/groomed-model';
import { add, ORIGIN, scale, type Vec3 } from '../../base/vec3';
import type { Mesh } from '../../geometry/mesh/mesh';
import { guessStance, type Stance } from '../stance';

export const tidy = (size: number): number => Number(size.toPrecision(3));

/** The way that a new groom lies. */
export const backAndDown = ({ up, forward }: Stance): Vec3 =>
  add(ORIGIN, add(scale(UP[up], -0.6), scale(forward, -0.8)));

export const isPainted = ({ colors, materials }: Mesh): boolean =>
  Boolean(colors) || materials.some(({ texture }) => texture);

/** Fur that shows the model's own colours. */
export const PALE = { rootColor: '#c8c2bc', tipColor: '#ffffff' } as const;

/** Plain soft fur with room to grow. A model with colours of its own gets pale fur that shows them. */
export function starterGroom(mesh: Mesh, up: UpAxis = upOf({ mesh })): Groom {
  const stance = guessStance(mesh, up);
  return createGroom(tidy((stance.bounds.diagonal || 1) * 0.11), {
    graph: NEW_GRAPH,
    base: {
      ...DEFAULT_VALUES,
      length: 0.25,
      inclination: 0.45,
      direction: backAndDown(stance),
      clumping: 0.2,
      scraggle: 0.12,
      ...(isPainted(mesh) && PALE),
    },
    dynamics: { realSize: true },
  });
}
