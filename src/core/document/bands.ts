// Real hair changes its pigment as it grows, which leaves bands along it.
import { parseColor } from '../base/color';
import { clamp01, mix } from '../base/scalar';
import type { Vec3 } from '../base/vec3';
import type { Band, Look } from './look';
import type { Choice } from './tables';

export const HAIR_KINDS = {
  guard: { label: 'Guard hair', help: 'The long, coarse hairs that give fur its colour.' },
  under: { label: 'Underfur', help: 'The short, fine wool beneath.' },
} as const satisfies Record<string, Choice>;

export type HairKind = keyof typeof HAIR_KINDS;

export const MOST_BANDS = 4;
/** How far a hair's bands may lie from their usual place, at a colour variation of 1. */
const MOST_SHIFT = 0.3;

/** The bands of one coat, ready to evaluate. The twin of shaders/common/bands.glsl. */
export interface CoatBands {
  readonly bands: readonly {
    readonly from: number;
    readonly to: number;
    readonly color: Vec3;
    readonly weight: number;
  }[];
  /** The width of the range over which single hairs' bands are shifted. */
  readonly spread: number;
  /** Whether dye hides them. */
  readonly yieldsToDye: boolean;
}

/** A band that reaches an end of the hair runs on past it, so that no shift uncovers that end. */
const place = ({ from, to, color }: Band, height: number, weight: number): CoatBands['bands'][number] => ({
  from: from > 0 ? from * height : -1,
  to: to < 1 || weight < 1 ? to * height : 2,
  color: parseColor(color),
  weight,
});

export const WHISKER_COLOR = '#e6e0d4';

/** Shells are both kinds at once: underfur fills their lower part, and guard hairs cover it. */
export function bandsOf(look: Look, kind: HairKind | 'whiskers' | 'shells'): CoatBands {
  const { bands = [], variation, guardHairs, whiskerColor = WHISKER_COLOR } = look;
  const spread = MOST_SHIFT * mix(0.3, 2, variation);
  if (kind === 'whiskers')
    return {
      bands: [place({ hair: 'guard', from: 0, to: 1, color: whiskerColor }, 1, 1)],
      spread,
      yieldsToDye: false,
    };
  const placed =
    kind === 'shells'
      ? [
          ...bands
            .filter(({ hair }) => hair === 'under')
            .map((band) => place(band, mix(0.5, 0.35, guardHairs), 0.7)),
          ...bands
            .filter(({ hair }) => hair === 'guard')
            .map((band) => place(band, mix(0.92, 0.72, guardHairs), 1)),
        ]
      : bands.filter(({ hair }) => hair === kind).map((band) => place(band, 1, 1));
  return { bands: placed, spread, yieldsToDye: true };
}

/** One sRGB channel of a hair's colour, averaged over a stretch `blur` long around `t`. */
export function banded(
  { bands }: CoatBands,
  color: number,
  channel: number,
  t: number,
  blur: number,
  amount: number,
): number {
  let shown = color;
  for (const band of bands) {
    const share = clamp01((t - band.from) / blur + 0.5) - clamp01((t - band.to) / blur + 0.5);
    shown = mix(shown, band.color[channel], share * band.weight * amount);
  }
  return shown;
}

/** The part of the shells that is seen from afar, for whatever has one colour for the tips. */
export const SEEN = { middle: 0.58, width: 0.4 } as const;
