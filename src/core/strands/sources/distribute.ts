import { STRAND_LIMITS } from '../../document/graph/limits';
import { distributeInRuns } from '../distribute';
import { scaled } from '../driven';
import { integer, SEED, whole } from '../graph/node-type';
import type { RootSource } from '../recipe';
import { defineSource } from './definition';

const scatterBy = (method: string, mostTried: number): RootSource => ({
  mostTried,
  roots: ({ scalp, seed }, count, runLength) => distributeInRuns({ scalp, method, seed }, count, runLength),
});
const POISSON = scatterBy('poisson', STRAND_LIMITS.poissonRoots);
export const RANDOM = { ...scatterBy('random', STRAND_LIMITS.count), evenly: POISSON };

export const distribute = defineSource({
  label: 'Distribute',
  help: 'Scatters roots over a surface and grows a straight hair from each.',
  icon: 'M5 9V5M12 7V3M19 10V6M8 16v-4M15 15v-4M4 21v-3M12 21v-3M20 20v-4',
  inputs: { surface: { label: 'Surface', type: 'surface' } },
  params: {
    method: {
      type: 'choice',
      label: 'Method',
      help: 'How roots are spread.',
      default: 'random',
      choices: {
        random: { label: 'Random', help: 'By area alone. The quickest.' },
        poisson: { label: 'Poisson disk', help: 'No two roots close together.' },
      },
    },
    count: integer(
      'Count',
      'How many strands grow. Without Exact count, how many would at density 1 everywhere.',
      1,
      STRAND_LIMITS.count,
      150_000,
    ),
    exact: {
      type: 'switch',
      label: 'Exact count',
      help: 'Count strands grow, and density only says where. When off, and for attractors, density thins them.',
      default: false,
      since: 2,
      initial: true,
    },
    points: integer('Points', 'Points a strand. Long or curly hair needs more.', 2, STRAND_LIMITS.points, 9),
    density: whole('Density', 'The share of the roots that grow.', 0, 1, { value: 1, driver: 'density' }),
    length: whole('Length', 'As a share of the maximum length.', 0, 8, { value: 1, driver: 'length' }),
    variation: whole('Length variation', 'How much shorter a hair may be, at random.', 0, 1, { value: 0 }),
    lean: whole('Lean', "The root's angle toward the groom's direction, as a share of 90°.", 0, 1, {
      value: 1,
      driver: 'inclination',
    }),
    seed: SEED,
  },
  compile: ({ method, density, length, variation, lean }, { groom, scalp }) => ({
    source: method === 'poisson' ? POISSON : RANDOM,
    density,
    length: scaled(length, groom.maxLength / scalp.space.unit),
    variation,
    lean,
  }),
});
