import { DEEPENING } from '../core/base/pigment';
import { bandsOf } from '../core/document/bands';
import { COLOR_BLEND, SHOWN_TIP, type Look } from '../core/document/look';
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
/** A shell stands for several layers, which share its vertices, its maps and its shading. */
function shellProgram(
  fragment: string,
  slabs: number,
  defines: Record<string, string | number>,
): { fragment: string; slabs: number; defines: Record<string, string | number> } {
  // The steps are written out, since a loop costs a software renderer dearly.
  const steps = Array.from({ length: slabs }, (_, slab) => `step(${(0.5 - slab / slabs).toFixed(2)})`).join(
    ' ',
  );
  return { fragment, slabs, defines: { ...defines, SLABS: slabs.toFixed(1), 'EACH_SLAB(step)': steps } };
}

const DETAIL = { STRIDE_TAPS: '4.0', DETAIL: 1 };

/**
 * The ways to shade a shell. The quick one has few fins to close its outline, and so needs more shells. Bands take
 * a tenth of the time, so hair with none has a program without them.
 */
export const SHELL_PROGRAMS = {
  quick: shellProgram('shells/shell-quick', 2, { STRIDE_TAPS: '2.4' }),
  detail: shellProgram('shells/shell', 4, DETAIL),
  banded: shellProgram('shells/shell', 4, { ...DETAIL, BANDED: 1 }),
};

export const fullShadingOf = (look: Look): 'detail' | 'banded' =>
  bandsOf(look, 'shells').bands.length > 0 ? 'banded' : 'detail';

export const shellsFor = (layers: number, isDetailed: boolean): number =>
  Math.ceil(layers / SHELL_PROGRAMS[isDetailed ? 'detail' : 'quick'].slabs);
export const MAP_KINDS = ['scalar', 'color', 'direction'] as const;

/** The numbers that the fur's shaders share with each other and with the TypeScript side. */
export const FUR_INTEGERS = { SPRING_SHEET_WIDTH, FIN_BATCH };
export const FUR_FLOATS = {
  LOCK_SPACING,
  LOCK_PATTERN_SIZE,
  PATCH_SIZE,
  PATCH_LAYERS,
  STEP,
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
