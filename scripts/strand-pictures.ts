// Renders the pictures of docs/strands.md.
//   npx tsx scripts/strand-pictures.ts [whole] [close-up] [head]
import { mkdirSync, writeFileSync } from 'node:fs';
import { withPage } from './studio/open-page';
import { render } from './studio/render';
import type { Picture } from './studio/take-pictures';

const FOX = ['fox.obj', 'fox.groom.json'];
const scene = { mode: { kind: 'strands' } } as const;
const fine = { scene, samples: 12, layers: 20 };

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
