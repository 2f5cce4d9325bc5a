// The job that the strand benchmarks share with Blender's particle hair: 9 points, clump and noise, on a ball.
import { DEFAULT_VALUES } from '../../src/core/document/attributes';
import { createGroom } from '../../src/core/document/create';
import type { Groom } from '../../src/core/document/groom';
import { buildMesh } from '../../scripts/samples/build-mesh';
import type { Mesh } from '../../src/core/geometry/mesh/mesh';
import { chainGraph, type NodeDraft } from '../../src/core/document/graph/default-graph';

export const STRANDS = 100_000;
export const RUNS = 7;

export function ball(around = 64, rings = 32): Mesh {
  const uvs = Array.from({ length: (around + 1) * (rings + 1) }, (_, i) => [
    (i % (around + 1)) / around,
    Math.floor(i / (around + 1)) / rings,
  ]);
  return buildMesh({
    positions: uvs.flatMap(([u, v]) => {
      const radius = v % 1 === 0 ? 0 : Math.sin(v * Math.PI);
      const angle = (u % 1) * 2 * Math.PI;
      return [radius * Math.sin(angle), -Math.cos(v * Math.PI), radius * Math.cos(angle)];
    }),
    faces: Array.from({ length: around * rings }, (_, i) => {
      const corner = i + Math.floor(i / around);
      return [corner, corner + 1, corner + around + 2, corner + around + 1];
    }),
    uvs: uvs.flat(),
  });
}

export function groomThrough(
  operators: readonly NodeDraft[],
  count: number,
  points: number,
  more = {},
): Groom {
  const graph = chainGraph([
    { id: 'mesh', kind: 'mesh' },
    { id: 'distribute', kind: 'distribute', parameters: { count, points, ...more } },
    ...operators,
    { id: 'output', kind: 'output' },
  ]);
  return createGroom(0.3, { base: { ...DEFAULT_VALUES, length: 1 }, graph });
}

/** The groom after the clump amount has been changed `edits` times. A size of 1.45 gives about 1,000 locks. */
export function clumped(edits: number): Groom {
  const amount = {
    value: 0.4 + 0.05 * edits,
    ramp: [
      [0, 0],
      [1, 1],
    ],
  } as const;
  const clump: NodeDraft = { id: 'clump', kind: 'clump', parameters: { amount, size: 1.45 } };
  return groomThrough([clump, { id: 'noise', kind: 'noise' }], STRANDS, 9);
}
