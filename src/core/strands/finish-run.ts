// From strands as they grew, in stage space and in the order of their sites, to a run as it is exported.
import { srgbToLinear } from '../base/color';
import { hash } from '../base/hash';
import { clamp01, mix, smoothstep } from '../base/scalar';
import { ATTRIBUTES, FINISHES } from '../document/attributes';
import { banded, bandsOf } from '../document/bands';
import { sampleAlong } from '../document/guides';
import { COLOR_BLEND, type Look } from '../document/look';
import { tintOf } from '../field/model-colors';
import { pickRoots, type Strands } from '../geometry/curves/strands';
import type { Grown } from './grow';
import { createLookFinder } from './guided/blend';
import type { Branch } from './plan';
import { taperOf, type Recipe } from './recipe';
import type { Sites } from './sites';

const STEPS = 4096;
const LINEAR = Float32Array.from({ length: STEPS + 1 }, (_, step) => srgbToLinear(step / STEPS));
const ROOT_COLOR = ATTRIBUTES.rootColor.channel;
const DYE = FINISHES.dye.channel;
const TIP_COLOR = ATTRIBUTES.tipColor.channel;

/** The strands of a run are in the order of their ids. */
interface Order {
  readonly count: number;
  /** The site of each strand, and the strand of each site, or -1 where none grew. */
  readonly sites: Int32Array;
  readonly slots: Int32Array;
}

function orderGrown({ ids, count }: Sites['roots'], lengths: Float32Array): Order {
  let [lowest, highest] = [ids[0], ids[0]];
  for (let i = 0; i < count; i++) {
    if (ids[i] < lowest) lowest = ids[i];
    if (ids[i] > highest) highest = ids[i];
  }
  const sites = new Int32Array(highest - lowest + 1).fill(-1);
  const slots = new Int32Array(count).fill(-1);
  for (let i = 0; i < count; i++) if (lengths[i] > 0) sites[ids[i] - lowest] = i;
  let grown = 0;
  for (let i = 0; i < sites.length; i++) {
    if (sites[i] < 0) continue;
    slots[sites[i]] = grown;
    sites[grown++] = sites[i];
  }
  return { count: grown, sites: sites.subarray(0, grown), slots };
}

/**
 * `width` numbers of each site that grew, from a list that has `stride` for each. It reads in order and writes out of
 * order, since a processor waits for a read but not for a write.
 */
function reorder(
  values: Float32Array,
  { slots, count }: Order,
  width: number,
  times = 1,
  stride = width,
): Float32Array {
  const out = new Float32Array(count * width);
  for (let site = 0; site < slots.length; site++)
    for (let from = site * stride, to = slots[site] * width, end = to + width; to >= 0 && to < end;)
      out[to++] = values[from++] * times;
  return out;
}

/** Three numbers a site for its root, and three for its tip. `own` has the model's colour at each, and its samples start `at`. */
function endColors(
  samples: Float32Array,
  own: Float32Array,
  look: Look,
  site: number,
  at: number,
  out: Float64Array,
): void {
  for (let k = 0; k < 3; k++) {
    const tint = tintOf(own[site * 3 + k], look, samples[at + DYE]);
    out[k] = clamp01(samples[at + ROOT_COLOR + k]) * tint;
    out[k + 3] = clamp01(samples[at + TIP_COLOR + k]) * tint;
  }
}

/** The colours of hair with no bands and none from its guides, which is most hair. */
function paintPlain(ends: Float64Array, blends: Float64Array, colors: Float32Array, first: number): void {
  for (let k = 0; k < 3; k++) {
    const root = ends[k] * STEPS;
    const rise = (ends[k + 3] - ends[k]) * STEPS;
    for (let point = 0, at = first + k; point < blends.length; point++, at += 3)
      colors[at] = LINEAR[(root + rise * blends[point] + 0.5) | 0];
  }
}

export function finishRun(
  branch: Branch,
  recipe: Recipe,
  sites: Sites,
  grown: Grown,
  { look, own }: { readonly look: Look; readonly own: Float32Array },
): Strands {
  const { scalp, points, guided, operations } = recipe;
  const { samples } = grown;
  const taper = taperOf(recipe);
  const order = orderGrown(sites.roots, grown.lengths);
  const { origin, unit } = scalp.space;
  const stride = (samples.length / sites.count) | 0;
  const roots = pickRoots(sites.roots, order.sites);
  for (let i = 0; i < roots.count; i++) roots.ids[i] += branch.firstId;
  const widths = new Float32Array(order.count * points);
  const colors = new Float32Array(order.count * points * 3);

  const blends = Float64Array.from({ length: points }, (_, point) =>
    smoothstep(COLOR_BLEND.from, COLOR_BLEND.to, point / (points - 1)),
  );
  const [bands, step] = [bandsOf(look, branch.hair), 1 / (points - 1)];
  const lookOf = guided && createLookFinder(guided, sites);
  const ends = new Float64Array(6);
  for (let site = 0; site < sites.count; site++) {
    const i = order.slots[site];
    if (i < 0) continue;
    const given = lookOf?.(site);
    endColors(samples, own, look, site, site * stride, ends);
    for (let point = 0; point < points; point++) {
      const share = given?.widths
        ? sampleAlong(given.widths, 1, 0, point / (points - 1)) / given.usualWidth
        : 1;
      widths[i * points + point] = Math.fround(grown.widths[site] * taper[point]) * unit * share;
    }
    if (bands.bands.length === 0 && !given?.colors) {
      paintPlain(ends, blends, colors, i * points * 3);
      continue;
    }
    const dye = samples[site * stride + DYE];
    const amount = bands.yieldsToDye ? 1 - dye : 1;
    const shift = (hash(sites.roots.ids[site] + branch.firstId) / 2 ** 32 - 0.5) * bands.spread;
    for (let k = 0; k < 3; k++) {
      for (let point = 0, at = i * points * 3 + k; point < points; point++, at += 3) {
        let color = mix(ends[k], ends[k + 3], blends[point]);
        if (given?.colors)
          color = mix(sampleAlong(given.colors, 3, k, point / (points - 1)) / 255, color, dye);
        if (amount > 0) color = banded(bands, color, k, point * step + shift, step, amount);
        colors[at] = LINEAR[(color * STEPS + 0.5) | 0];
      }
    }
  }

  return {
    coat: branch.coat,
    roots,
    points,
    origin,
    positions: reorder(grown.positions, order, points * 3, unit),
    widths,
    colors,
    normals: reorder(sites.normals, order, 3),
    uvs: reorder(sites.uvs, order, 2),
    stiffness: reorder(samples.subarray(ATTRIBUTES.stiffness.channel), order, 1, 1, stride),
    firstLots: branch.firstLots,
    ...((guided ?? operations.some(({ glsl }) => glsl === 'Tie')) && { held: reorder(grown.held, order, 1) }),
  };
}
