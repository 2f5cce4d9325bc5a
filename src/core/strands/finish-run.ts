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
import type { Recipe } from './recipe';
import type { Sites } from './sites';

const STEPS = 4096;
const LINEAR = Float32Array.from({ length: STEPS + 1 }, (_, step) => srgbToLinear(step / STEPS));
const ROOT_COLOR = ATTRIBUTES.rootColor.channel;
const TIP_COLOR = ATTRIBUTES.tipColor.channel;

/** The sites that grew, in the order of their ids. */
function listGrown({ ids, count }: Sites['roots'], lengths: Float32Array): Int32Array {
  let [lowest, highest] = [ids[0], ids[0]];
  for (let i = 0; i < count; i++) {
    if (ids[i] < lowest) lowest = ids[i];
    if (ids[i] > highest) highest = ids[i];
  }
  const order = new Int32Array(highest - lowest + 1).fill(-1);
  for (let i = 0; i < count; i++) if (lengths[i] > 0) order[ids[i] - lowest] = i;
  let grown = 0;
  for (let i = 0; i < order.length; i++) if (order[i] >= 0) order[grown++] = order[i];
  return order.subarray(0, grown);
}

/** `width` numbers of each listed site, from a list that has `stride` for each. */
function gather(
  values: Float32Array,
  order: Int32Array,
  width: number,
  times = 1,
  stride = width,
): Float32Array {
  const out = new Float32Array(order.length * width);
  for (let i = 0, to = 0; i < order.length; i++)
    for (let from = order[i] * stride, end = to + width; to < end;) out[to++] = values[from++] * times;
  return out;
}

/** Three numbers a site for its root, and three for its tip. `own` has the model's colour at each. */
function endColors(
  samples: Float32Array,
  own: Float32Array,
  look: Look,
  site: number,
  out: Float64Array,
): void {
  const at = site * (samples.length / (own.length / 3));
  for (let k = 0; k < 3; k++) {
    const tint = tintOf(own[site * 3 + k], look, samples[at + FINISHES.dye.channel]);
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
  { scalp, points, guided, operations }: Recipe,
  sites: Sites,
  grown: Grown,
  { look, own }: { readonly look: Look; readonly own: Float32Array },
): Strands {
  const { samples } = grown;
  const order = listGrown(sites.roots, grown.lengths);
  const { origin, unit } = scalp.space;
  const stride = samples.length / sites.count;
  const roots = pickRoots(sites.roots, order);
  const widths = gather(grown.widths, order, points, unit);
  const colors = new Float32Array(order.length * points * 3);

  const blends = Float64Array.from({ length: points }, (_, point) =>
    smoothstep(COLOR_BLEND.from, COLOR_BLEND.to, point / (points - 1)),
  );
  const [bands, step] = [bandsOf(look, branch.hair), 1 / (points - 1)];
  const lookOf = guided && createLookFinder(guided, sites);
  const ends = new Float64Array(6);
  for (let i = 0; i < order.length; i++) {
    const site = order[i];
    const given = lookOf?.(site);
    roots.ids[i] += branch.firstId;
    endColors(samples, own, look, site, ends);
    for (let point = 0; given?.widths && point < points; point++) {
      const share = sampleAlong(given.widths, 1, 0, point / (points - 1)) / given.usualWidth;
      widths[i * points + point] = grown.widths[site * points + point] * unit * share;
    }
    if (bands.bands.length === 0 && !given?.colors) {
      paintPlain(ends, blends, colors, i * points * 3);
      continue;
    }
    const dye = samples[site * stride + FINISHES.dye.channel];
    const amount = bands.yieldsToDye ? 1 - dye : 1;
    const shift = (hash(roots.ids[i]) / 2 ** 32 - 0.5) * bands.spread;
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
    positions: gather(grown.positions, order, points * 3, unit),
    widths,
    colors,
    normals: gather(sites.normals, order, 3),
    uvs: gather(sites.uvs, order, 2),
    stiffness: gather(samples.subarray(ATTRIBUTES.stiffness.channel), order, 1, 1, stride),
    firstLots: branch.firstLots,
    ...((guided ?? operations.some(({ glsl }) => glsl === 'Tie')) && { held: gather(grown.held, order, 1) }),
  };
}
