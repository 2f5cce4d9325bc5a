import { DEEPENING } from '../core/base/pigment';
import { COLOR_BLEND, SHOWN_TIP } from '../core/document/look';
import { SPRING_SHEET_WIDTH } from '../core/shells/springs';
import { PATCH_LAYERS, PATCH_SIZE } from '../core/shells/hair-patch';
import { LOCK_PATTERN_SIZE, LOCK_SPACING, STRANDS_ACROSS } from '../core/shells/lock-pattern';

/** The spring's fixed step, in seconds. */
export const STEP = 1 / 120;
/** Fins in one instance. An instance a fin takes a software renderer five times as long. */
export const FIN_BATCH = 100;
/** How far up the coat the body's shadow is cast from. */
export const SHADOW_HEIGHT = 0.55;
/** Where edges are shorter than this many pixels, a triangle costs more to set up than to shade. */
export const COARSE_BELOW = 16;
/** The layers that each drawn shell stands for. They share its vertices, its maps and its shading. */
const SLABS = 4;
export const shellsFor = (layers: number): number => Math.ceil(layers / SLABS);

/** The two ways to shade a shell. */
export const SHELL_PROGRAMS = {
  quick: { fragment: 'shells/shell-quick', defines: { STRIDE_TAPS: '2.4' } },
  detail: { fragment: 'shells/shell', defines: { STRIDE_TAPS: '4.0', DETAIL: 1 } },
} as const;
export const MAP_KINDS = ['scalar', 'color', 'direction'] as const;

/** The numbers that the fur's shaders share with each other and with the TypeScript side. */
export const FUR_INTEGERS = { SPRING_SHEET_WIDTH, LOCK_PATTERN_SIZE, FIN_BATCH };
export const FUR_FLOATS = {
  LOCK_SPACING,
  PATCH_SIZE,
  PATCH_LAYERS,
  STEP,
  SLABS,
  SHADOW_HEIGHT,
  SHOWN_TIP,
  STRANDS_ACROSS,
  DEEPENING,
  FIN_HAIRS: 6,
  // Light is worked out at this height and at the tip, and carried in a line through both.
  INNER_HEIGHT: 0.45,
  ROOT_ENDS: COLOR_BLEND.from,
  TIP_STARTS: COLOR_BLEND.to,
};
