// Renders the pictures of docs/strands.md.
//   npx tsx scripts/strand-pictures.ts [whole] [close-up] [head] [operators]
import { mkdirSync, writeFileSync } from 'node:fs';
import { DEFAULT_VALUES } from '../src/core/attributes';
import { DEFAULT_LOOK } from '../src/core/groom/look';
import { chainGraph } from '../src/core/strands/default-graph';
import type { GraphNode } from '../src/core/strands/graph';
import type { OperatorKind } from '../src/core/strands/nodes';
import { withPage } from './studio/open-page';
import { render } from './studio/render';
import type { Picture } from './studio/take-pictures';

const FOX = ['fox.obj', 'fox.groom.json'];
const scene = { mode: { kind: 'strands' } } as const;
const fine = { scene, samples: 12, layers: 20 };

function showOperator(kind: OperatorKind, parameters: GraphNode['parameters']): [string, Picture] {
  const graph = chainGraph([
    { id: 'mesh', kind: 'mesh' },
    { id: 'distribute', kind: 'distribute', parameters: { count: 24_000, points: 13 } },
    ...(kind === 'curl' ? [{ id: 'locks', kind: 'clump' } as const] : []),
    { id: kind, kind, parameters },
    { id: 'width', kind: 'width' },
    { id: 'output', kind: 'output' },
  ]);
  const look = { ...DEFAULT_LOOK, hairSize: 0.9, clumpSize: 0.8 };
  const groom = { maxLength: 0.5, base: DEFAULT_VALUES, look, graph };
  return [
    kind,
    { width: 240, height: 240, samples: 6, distance: 1.9, groom, scene: { ...scene, ground: false } },
  ];
}

const JOBS: Record<string, { files: readonly string[]; pictures: Record<string, Picture> }> = {
  whole: {
    files: FOX,
    pictures: { whole: { ...fine, width: 640, height: 640, distance: 1.5, target: [0, 0.02, 0] } },
  },
  'close-up': {
    files: FOX,
    pictures: {
      'close-up': { ...fine, width: 1000, height: 560, azimuth: 28, distance: 0.75, target: [0, 0.06, 0.15] },
    },
  },
  head: {
    files: ['head.obj', 'long-hair.groom.json'],
    pictures: {
      head: { ...fine, width: 640, height: 640, azimuth: 30, distance: 1.4, target: [0, 0.08, 0] },
    },
  },
  operators: {
    files: ['sphere.obj'],
    pictures: Object.fromEntries([
      showOperator('clump', {
        amount: {
          value: 0.95,
          ramp: [
            [0, 0],
            [1, 1],
          ],
        },
      }),
      showOperator('noise', { amount: 0.7, together: 0.9 }),
      showOperator('curl', { amount: 0.7 }),
      showOperator('gravity', { amount: 0.9 }),
    ]),
  },
};

mkdirSync('docs/images', { recursive: true });
await withPage(async (page) => {
  for (const job of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(JOBS)) {
    const { files, pictures } = JOBS[job];
    const paths = files.map((name) => `public/samples/${name}`);
    const taken = await render(page, paths, Object.values(pictures), 'image/webp');
    Object.keys(pictures).forEach((name, i) => writeFileSync(`docs/images/strands-${name}.webp`, taken[i]));
  }
});
