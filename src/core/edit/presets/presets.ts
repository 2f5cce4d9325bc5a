import type { AttributeValues } from '../../document/attributes';
import type { Fill, Groom, VolumeSettings } from '../../document/groom';
import type { Look } from '../../document/look';
import { idsOf } from '../../document/tables';
import { layerMadeBy } from '../generated';

/** Something that a preset lays over its base. With no `on`, it covers the whole model. On a body, regions take the place of the rest. */
export interface Marking
  extends Pick<VolumeSettings, 'name' | 'values'>, Partial<Pick<VolumeSettings, 'strength' | 'blend'>> {
  readonly on?: 'back' | 'belly';
  /** `size` is a share of the model's diagonal. */
  readonly fill?: Pick<Fill, 'pattern' | 'size'> & Partial<Omit<Fill, 'center' | 'rotation'>>;
}

export interface Preset {
  readonly label: string;
  readonly help: string;
  /** The maximum length, as a share of the model's diagonal. */
  readonly reach: number;
  readonly base: Partial<AttributeValues>;
  readonly look: Partial<Look>;
  readonly markings: readonly Marking[];
}

const patches = (size: number, seed: number, coverage = 0.45): Marking['fill'] => ({
  pattern: 'noise',
  size,
  seed,
  coverage,
  softness: 0.9,
});

export const PRESETS = {
  fox: {
    label: 'Fox',
    help: 'Red fur with a white bib, black stockings and a brush.',
    reach: 0.085,
    base: {
      length: 0.5,
      inclination: 0.62,
      clumping: 0.16,
      scraggle: 0.14,
      rootColor: '#74513a',
      tipColor: '#df8a42',
    },
    look: {
      hairSize: 0.3,
      guardHairs: 0.45,
      clumpSize: 0.3,
      sheen: 0.4,
      medulla: 0.74,
      whiskerColor: '#1c1614',
      bands: [
        { hair: 'under', from: 0, to: 0.7, color: '#6d625c' },
        { hair: 'guard', from: 0.78, to: 0.9, color: '#f0c88e' },
        { hair: 'guard', from: 0.92, to: 1, color: '#8a4420' },
      ],
    },
    markings: [
      { name: 'Gold patches', fill: patches(0.09, 3), strength: 0.6, values: { tipColor: '#f5c184' } },
      { name: 'Dark back', on: 'back', strength: 0.6, values: { rootColor: '#55301c', tipColor: '#c96d33' } },
      { name: 'Cream belly', on: 'belly', values: { rootColor: '#b9a58f', tipColor: '#fbf1e0', dye: 1 } },
    ],
  },
  wolf: {
    label: 'Wolf',
    help: 'Grizzled fur with a dark saddle, a heavy ruff and cream legs.',
    reach: 0.09,
    base: {
      length: 0.5,
      inclination: 0.6,
      clumping: 0.24,
      scraggle: 0.2,
      rootColor: '#8b847b',
      tipColor: '#9a8f80',
    },
    look: {
      hairSize: 0.36,
      guardHairs: 0.55,
      clumpSize: 0.36,
      sheen: 0.3,
      variation: 0.6,
      medulla: 0.69,
      whiskerColor: '#1c1816',
      bands: [
        { hair: 'under', from: 0, to: 1, color: '#958e86' },
        { hair: 'guard', from: 0.42, to: 0.58, color: '#3b3531' },
        { hair: 'guard', from: 0.66, to: 0.82, color: '#ded3bf' },
        { hair: 'guard', from: 0.9, to: 1, color: '#26211f' },
      ],
    },
    markings: [
      { name: 'Tawny patches', fill: patches(0.1, 4), strength: 0.5, values: { tipColor: '#b39872' } },
      { name: 'Dark saddle', on: 'back', strength: 0.7, values: { tipColor: '#514b46' } },
      { name: 'Cream belly', on: 'belly', values: { rootColor: '#b9b0a2', tipColor: '#eee6d6', dye: 1 } },
    ],
  },
  cat: {
    label: 'Cat',
    help: 'A sleek, fine, grey-brown tabby.',
    reach: 0.045,
    base: {
      length: 0.5,
      inclination: 0.62,
      clumping: 0.08,
      scraggle: 0.05,
      width: 0.4,
      rootColor: '#6a5f55',
      tipColor: '#a8977f',
    },
    look: {
      hairSize: 0.25,
      guardHairs: 0.3,
      clumpSize: 0.15,
      sheen: 0.5,
      variation: 0.5,
      medulla: 0.75,
      whiskerColor: '#f4f0e8',
      bands: [
        { hair: 'under', from: 0, to: 1, color: '#857f7a' },
        { hair: 'guard', from: 0.62, to: 0.8, color: '#d2b98f' },
        { hair: 'guard', from: 0.9, to: 1, color: '#4a3e33' },
      ],
    },
    markings: [
      {
        name: 'Tabby stripes',
        fill: {
          pattern: 'stripes',
          size: 0.036,
          coverage: 0.42,
          softness: 0.75,
          distortion: 1,
          stretch: [1.3, 1, 1.3],
        },
        strength: 0.85,
        values: { rootColor: '#28221e', tipColor: '#382f28', dye: 1 },
      },
      { name: 'Dark back', on: 'back', strength: 0.35, values: { tipColor: '#4a4038' } },
      { name: 'White belly', on: 'belly', values: { rootColor: '#c4c0ba', tipColor: '#f6f3ee', dye: 1 } },
    ],
  },
  rat: {
    label: 'Rat',
    help: 'Short agouti fur with a pale belly, and bare ears, feet and tail.',
    reach: 0.04,
    base: {
      length: 0.5,
      inclination: 0.7,
      clumping: 0.14,
      scraggle: 0.12,
      rootColor: '#595553',
      tipColor: '#6f5c46',
    },
    look: {
      hairSize: 0.22,
      guardHairs: 0.55,
      clumpSize: 0.12,
      sheen: 0.4,
      variation: 0.65,
      skinColor: '#cf9c92',
      medulla: 0.75,
      whiskerColor: '#b9b2a8',
      bands: [
        { hair: 'under', from: 0, to: 1, color: '#5f5d60' },
        { hair: 'guard', from: 0.6, to: 0.8, color: '#b4925c' },
        { hair: 'guard', from: 0.87, to: 1, color: '#2b231d' },
      ],
    },
    markings: [
      { name: 'Pale belly', on: 'belly', values: { rootColor: '#a29c94', tipColor: '#e8e1d3', dye: 1 } },
    ],
  },
  rabbit: {
    label: 'Rabbit',
    help: 'Deep, soft, ticked fur with a white belly and tail.',
    reach: 0.07,
    base: {
      length: 0.5,
      inclination: 0.55,
      clumping: 0.12,
      scraggle: 0.16,
      width: 0.4,
      rootColor: '#7b787c',
      tipColor: '#9a7f5e',
    },
    look: {
      hairSize: 0.26,
      guardHairs: 0.35,
      clumpSize: 0.22,
      sheen: 0.25,
      variation: 0.55,
      medulla: 0.8,
      whiskerColor: '#d8d2c8',
      bands: [
        { hair: 'under', from: 0, to: 0.8, color: '#85848b' },
        { hair: 'guard', from: 0.74, to: 0.88, color: '#dcbd88' },
        { hair: 'guard', from: 0.93, to: 1, color: '#3d3128' },
      ],
    },
    markings: [
      { name: 'White belly', on: 'belly', values: { rootColor: '#c4c0ba', tipColor: '#faf7f0', dye: 1 } },
    ],
  },
  'polar-bear': {
    label: 'Polar bear',
    help: 'Thick ivory fur in loose locks, over black skin.',
    reach: 0.1,
    base: {
      length: 0.5,
      inclination: 0.45,
      clumping: 0.2,
      scraggle: 0.3,
      rootColor: '#e2d8c2',
      tipColor: '#fffcf4',
    },
    look: {
      hairSize: 0.4,
      guardHairs: 0.25,
      clumpSize: 0.55,
      sheen: 0.25,
      variation: 0.15,
      medulla: 0.37,
      skinColor: '#3a3638',
    },
    markings: [
      { name: 'Matted patches', fill: patches(0.07, 2, 0.35), values: { clumping: 0.5, length: 0.58 } },
      { name: 'Ivory patches', fill: patches(0.14, 5), strength: 0.6, values: { tipColor: '#f3e6c6' } },
    ],
  },
  sheep: {
    label: 'Sheep',
    help: 'Dense, springy, tightly curled wool.',
    reach: 0.075,
    base: {
      length: 0.5,
      inclination: 0.05,
      curl: 0.8,
      scraggle: 0.15,
      stiffness: 0.9,
      rootColor: '#d3c09d',
      tipColor: '#f7eedb',
    },
    look: { hairSize: 0.3, guardHairs: 0, clumpSize: 0.34, coils: 0.7, sheen: 0.1, variation: 0.2 },
    markings: [
      {
        name: 'Fleece',
        fill: { pattern: 'cells', size: 0.05, coverage: 0.45, softness: 0.9, distortion: 0.4 },
        blend: 'add',
        values: { length: 0.14 },
      },
    ],
  },
  'lions-mane': {
    label: "Lion's mane",
    help: 'Long, heavy, tawny locks that darken toward the roots.',
    reach: 0.2,
    base: {
      length: 0.55,
      inclination: 0.4,
      clumping: 0.58,
      scraggle: 0.35,
      curl: 0.12,
      stiffness: 0.35,
      rootColor: '#54341b',
      tipColor: '#e0b070',
    },
    look: { hairSize: 0.45, guardHairs: 0.2, clumpSize: 0.62, coils: 0.1, sheen: 0.5, variation: 0.5 },
    markings: [
      { name: 'Dark locks', fill: patches(0.1, 8, 0.35), strength: 0.75, values: { tipColor: '#80491f' } },
      { name: 'Dark belly', on: 'belly', strength: 0.7, values: { tipColor: '#54301a' } },
    ],
  },
  'wet-otter': {
    label: 'Wet otter',
    help: 'Dark, slick fur that is soaked into glossy points.',
    reach: 0.07,
    base: {
      length: 0.5,
      inclination: 0.58,
      clumping: 0.7,
      scraggle: 0.16,
      stiffness: 0.8,
      rootColor: '#a58a70',
      tipColor: '#80593d',
    },
    look: { hairSize: 0.3, guardHairs: 0.1, clumpSize: 0.3, sheen: 1, wetness: 0.9 },
    markings: [
      {
        name: 'Pale belly',
        on: 'belly',
        strength: 0.8,
        values: { rootColor: '#c2ae96', tipColor: '#d8c2a4' },
      },
    ],
  },
  plush: {
    label: 'Plush toy',
    help: 'An even, velvety pile in nursery blue.',
    reach: 0.045,
    base: {
      length: 0.5,
      inclination: 0.1,
      clumping: 0.12,
      scraggle: 0.3,
      width: 0.35,
      stiffness: 0.85,
      rootColor: '#4f86c9',
      tipColor: '#a9d4ff',
    },
    look: { hairSize: 0.25, guardHairs: 0, clumpSize: 0.15, sheen: 0.3, variation: 0.15 },
    markings: [{ name: 'Cream tummy', on: 'belly', values: { rootColor: '#dcc9c0', tipColor: '#fff5ea' } }],
  },
  grass: {
    label: 'Grass',
    help: 'Coarse upright blades in uneven tufts, over soil.',
    reach: 0.11,
    base: {
      length: 0.45,
      density: 0.9,
      inclination: 0.05,
      clumping: 0.15,
      scraggle: 0.55,
      width: 0.9,
      stiffness: 0.6,
      rootColor: '#3c6420',
      tipColor: '#97c651',
    },
    look: {
      hairSize: 0.85,
      guardHairs: 0.7,
      clumpSize: 0.55,
      sheen: 0.35,
      variation: 0.7,
      skinColor: '#4d4a26',
    },
    markings: [
      { name: 'Tufts', fill: patches(0.06, 4, 0.35), blend: 'add', values: { length: 0.25 } },
      { name: 'Dry patches', fill: patches(0.13, 9, 0.3), strength: 0.7, values: { tipColor: '#c2c45c' } },
    ],
  },
  leopard: {
    label: 'Leopard',
    help: 'Short golden fur with dark rosettes.',
    reach: 0.05,
    base: {
      length: 0.5,
      inclination: 0.55,
      clumping: 0.12,
      scraggle: 0.08,
      rootColor: '#a06f35',
      tipColor: '#e8b96f',
    },
    look: { hairSize: 0.3, guardHairs: 0.25, clumpSize: 0.2, sheen: 0.45 },
    markings: [
      { name: 'Pale belly', on: 'belly', values: { rootColor: '#c9bba3', tipColor: '#f8efdc' } },
      {
        name: 'Rosette centres',
        fill: { pattern: 'spots', size: 0.042, coverage: 0.5, softness: 0.15, distortion: 0.55 },
        values: { tipColor: '#c4833a' },
      },
      {
        name: 'Rosettes',
        fill: {
          pattern: 'spots',
          size: 0.042,
          coverage: 0.58,
          softness: 0.08,
          distortion: 0.55,
          hollow: 0.62,
        },
        values: { rootColor: '#1c130d', tipColor: '#241812' },
      },
    ],
  },
} as const satisfies Record<string, Preset>;

export type PresetId = keyof typeof PRESETS;

/** The preset that the groom still has a layer of. */
export const presetOf = (groom: Groom): PresetId | undefined =>
  idsOf(PRESETS).find((id) => id === layerMadeBy(groom, 'preset')?.variant);
