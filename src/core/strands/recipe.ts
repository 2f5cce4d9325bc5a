import type { Vec3 } from '../base/vec3';
import type { Look } from '../document/look';
import { joinRoots, type Roots } from '../geometry/curves/strands';
import type { Driven } from './driven';
import type { Guided } from './guided/blend';
import type { Hair } from './hair';
import type { Scalp } from './scalp';
import type { Sites } from './sites';

/** Where a source puts hair. The same roots come from the same object, which is how the GPU knows to keep them. */
export interface RootSource {
  /** The first `count` roots, numbered from 0, in runs of at most `runLength`. Any first few are an even subset. */
  roots(where: Pick<Recipe, 'scalp' | 'seed'>, count: number, runLength: number): Iterable<Roots>;
  /** How many roots are worth trying, to find those of an exact count. */
  readonly mostTried: number;
  /**
   * The curve that a root's strand starts from, in stage space and measured from the root: three numbers for each of
   * two points or more, the first all 0. The recipe's `length` is then a share of it. Without this, hair starts straight.
   */
  curveAt?(sites: Sites, site: number): Float32Array;
  /** Better spaced roots, for a Clump that makes its own attractors. */
  readonly evenly?: RootSource;
}

export type Value = Driven | number | boolean | Vec3;
export const isDriven = (value: Value): value is Driven => typeof value === 'object' && 'channel' in value;

export type Values = { readonly amount: Driven };

/** Finished curves for a Clump, and which of them each root follows. */
export interface Attraction {
  readonly links: Uint32Array;
  /** Three numbers a point. */
  readonly positions: Float32Array;
  readonly lengths: Float32Array;
  readonly ids: Uint32Array;
}

/** An operator at work on the CPU, on one strand after another. */
export interface Shaper {
  /** Gives whether it has any segment of this strand to turn. */
  start(hair: Hair): boolean;
  turn?(hair: Hair): void;
}

/** An operator node, reduced to the numbers that both twins read. */
export interface Operation {
  /** `X` names `struct X`, `startX` and `turnX` in shaders/strands/operators.glsl. */
  readonly glsl: string;
  /** Each is given to the struct's member of the same name. */
  readonly values: Values & Readonly<Record<string, Value>>;
  readonly seed: number;
  /** The amount's multiplier at each point, or unless `rampAt` is given, for the segment that ends there. */
  readonly ramp: Float32Array;
  readonly rampAt?: 'points' | 'widths';
  /** Whether it can leave a strand with no length, which an exact count must allow for. */
  readonly shortens?: boolean;
  readonly attractors?: Recipe;
  createShaper(attraction?: Attraction): Shaper;
}

/** All that it takes to grow one set of strands. Lengths are in stage space. */
export interface Recipe {
  readonly scalp: Scalp;
  readonly source: RootSource;
  readonly seed: number;
  readonly count: number;
  readonly points: number;
  readonly density: Driven;
  readonly length: Driven;
  readonly variation: Driven;
  readonly lean: Driven;
  readonly width: number;
  /** With it, `length` is a share of each strand's curve. */
  readonly guided?: Guided;
  readonly operations: readonly Operation[];
  /** Below 0, hair passes through the body. */
  readonly lift: number;
}

export function rootsOf(recipe: Recipe, count = recipe.count): Roots {
  const [roots = joinRoots([])] = recipe.source.roots(recipe, count, count);
  return roots;
}

/** Where a segment reads ramps and waves. The first reads the root, so that hair leaves the skin at its lean. */
export const placeOfSegment = (point: number, points: number): number =>
  point === 1 && points > 2 ? 0 : (point - 0.5) / (points - 1);

export const spacingOf = ({ scalp, count }: Pick<Recipe, 'scalp' | 'count'>): number =>
  Math.sqrt(scalp.area / Math.max(1, count)) || 1;

export const lockSizeOf = ({ clumpSize }: Look): number => 0.011 * 6 ** clumpSize;

const widenersOf = ({ operations }: Recipe): Operation[] =>
  operations.filter(({ rampAt }) => rampAt === 'widths');

/** The product of the Width nodes' ramps at each point. */
export const taperOf = (recipe: Recipe): Float32Array =>
  Float32Array.from({ length: recipe.points }, (_, point) =>
    widenersOf(recipe).reduce((product, { ramp }) => product * ramp[point], 1),
  );

export const typicalWidthOf = (recipe: Recipe): number =>
  widenersOf(recipe).reduce(
    (width, { values: { amount }, ramp }) =>
      width * (((amount.low + amount.value) / 2) * (ramp.reduce((a, b) => a + b) / ramp.length)),
    recipe.width,
  );
