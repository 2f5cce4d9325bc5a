import { mix } from '../base/scalar';

/** How the fur is drawn, as opposed to where it grows. None of it changes a baked map. */
export interface LookSetting {
  readonly label: string;
  readonly help: string;
  readonly default: number;
}

/** Each runs from 0 to 1 and is relative to the model's size, so that a look suits any scale. */
export const LOOK_SETTINGS = {
  hairSize: { label: 'Hair size', help: 'Spacing of the hairs, from fine to coarse.', default: 0.4 },
  guardHairs: {
    label: 'Guard hairs',
    help: 'How far sparse long hairs stand out of the underfur.',
    default: 0.4,
  },
  clumpSize: { label: 'Clump size', help: 'Width of a lock where the fur clumps.', default: 0.4 },
  coils: { label: 'Coils', help: 'Turns along a hair where the fur curls.', default: 0.4 },
  sheen: { label: 'Sheen', help: 'Strength of the highlights.', default: 0.5 },
  wetness: { label: 'Wetness', help: 'Darkens the fur and slicks it into glossy points.', default: 0 },
  variation: { label: 'Colour variation', help: 'How much one hair differs from the next.', default: 0.4 },
  modelColor: {
    label: 'Texture on fur',
    help: "How much the model's own texture or vertex colours tint the fur, where it is not dyed.",
    default: 1,
  },
} as const satisfies Record<string, LookSetting>;

export type LookSettingId = keyof typeof LOOK_SETTINGS;

/** A stretch of each hair of one kind, from its root at 0 to its tip at 1, that has a colour of its own. */
export interface Band {
  readonly hair: 'guard' | 'under';
  readonly from: number;
  readonly to: number;
  readonly color: string;
}

export type Look = { readonly [Id in LookSettingId]: number } & {
  /** Colour of bald skin. */
  readonly skinColor: string;
  /** Picks one arrangement of hairs and locks. */
  readonly seed: number;
  /** How much of the model's own colour bare skin shows. Read it with `modelSkinOf`. */
  readonly modelSkin?: number;
  /** Later ones lie over earlier ones. */
  readonly bands?: readonly Band[];
  readonly whiskerColor?: string;
  /** The scattering core's share of a hair's width: about 0.7 in most fur, and 0 in human hair. */
  readonly medulla?: number;
};

export const DEFAULT_LOOK: Look = {
  ...(Object.fromEntries(Object.entries(LOOK_SETTINGS).map(([id, row]) => [id, row.default])) as Record<
    LookSettingId,
    number
  >),
  skinColor: '#d2a08e',
  seed: 1,
};

export const USUAL_MEDULLA = 0.5;

export const modelSkinOf = ({ modelSkin, modelColor }: Look): number => modelSkin ?? modelColor;

/** Between these places on a hair, the root colour gives way to the tip colour. */
export const COLOR_BLEND = { from: 0.12, to: 0.78 } as const;

/** The tip colour's share where one colour has to stand for the fur, whose roots are mostly hidden. */
export const SHOWN_TIP = 0.8;

/** A texel of the hair patch, and the width of a lock, as shares of the model's diagonal. */
export const hairTexelOf = ({ hairSize }: Look): number => 0.00021 * 5 ** hairSize;
export const lockSizeOf = ({ clumpSize }: Look): number => 0.011 * 6 ** clumpSize;

/** How far a hair's rank moves its shade. */
export const variationOf = ({ variation }: Look): number => mix(0.15, 1.2, variation);
