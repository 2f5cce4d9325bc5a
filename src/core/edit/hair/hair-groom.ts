// The groom and graph that go with a set of guides.
import { formatColor } from '../../base/color';
import { clamp } from '../../base/scalar';
import { mapAxes, type Vec3 } from '../../base/vec3';
import { DEFAULT_VALUES, type AttributeValues } from '../../document/attributes';
import { createGroom } from '../../document/create';
import { chainGraph, type NodeDraft } from '../../document/graph/default-graph';
import type { Graph } from '../../document/graph/graph';
import { STRAND_LIMITS } from '../../document/graph/limits';
import { EASE_IN, GATHER, type Ramp } from '../../document/graph/parameters';
import { tidyGraph } from '../../document/graph/tidy-graph';
import type { Groom } from '../../document/groom';
import { countPoints, longestOf, type Guide } from '../../document/guides';
import { DEFAULT_LOOK } from '../../document/look';
import { lockSizeOf } from '../../strands/recipe';
import { tidy } from '../presets/starter-groom';
import { millimetreOf } from './head-size';
import { createScalp } from './scalp-volume';
import type { Skin } from './skin';

export interface HairPlan {
  readonly guides: readonly Guide[];
  readonly down: Vec3;
  /** The names of the guides' groups. Given, the guides are the finished hair. */
  readonly finished?: readonly string[];
  /** A millimetre of a head of usual size, in mesh units. By default it is judged from the spread of the roots. */
  readonly mm?: number;
  readonly count?: number;
  readonly points?: number;
  /** In those millimetres. */
  readonly width?: number;
  /** Points all over the scalp, if they are better known than from the roots. */
  readonly scalp?: readonly Vec3[];
  readonly base?: Partial<AttributeValues>;
}

// prettier-ignore
const HAIR_TAPER: Ramp = [[0, 1], [0.75, 0.85], [1, 0.25]];
/** What one groom's curves may come to on the GPU. */
const MOST_POINTS = 8_000_000;

function operators(suffix: string, lockSize: number, ramp: Ramp | undefined, hasWisps: boolean): NodeDraft[] {
  const clump = (id: string, name: string, value: number, size: number): NodeDraft => ({
    ...{ id: id + suffix, kind: 'clump', name },
    parameters: {
      amount: { value, ramp: GATHER, driver: 'clumping' },
      size: tidy(clamp(size, 0.1, 10)),
      variation: 0.5,
    },
  });
  return [
    {
      id: `frizz${suffix}`,
      kind: 'noise',
      name: 'Frizz',
      parameters: { amount: { value: 0.6, ramp: EASE_IN, driver: 'scraggle' }, waves: 2.5 },
    },
    clump('locks', 'Locks', hasWisps ? 0.8 : 1, lockSize),
    ...(hasWisps ? [clump('wisps', 'Wisps', 1, lockSize * 0.36)] : []),
    {
      id: `curl${suffix}`,
      kind: 'curl',
      parameters: { amount: { value: 1, ramp: EASE_IN, driver: 'curl' }, turns: 2.2 },
    },
    {
      id: `width${suffix}`,
      kind: 'width',
      parameters: { amount: { value: 2, driver: 'width', ...(ramp && { ramp }) } },
    },
  ];
}

function graphOf({ guides, finished, count = 50_000, ...plan }: HairPlan, mm: number, unit: number): Graph {
  const lockSize = (15 * mm) / unit / lockSizeOf(DEFAULT_LOOK);
  if (!finished) {
    const parameters = { count, points: plan.points ?? 24, width: tidy((plan.width ?? 0.13) * mm) };
    return chainGraph([
      { id: 'mesh', kind: 'mesh' },
      { id: 'guides', kind: 'guides', parameters },
      ...operators('', lockSize, HAIR_TAPER, true),
      { id: 'output', kind: 'output', name: 'Hair', parameters: { lift: 0.015 } },
    ]);
  }
  const own = guides.flatMap(({ widths }) => (widths ? Math.max(...widths) : [])).sort((a, b) => a - b);
  const given = own[Math.floor(own.length * 0.9)];
  const width = tidy(
    given > 0 ? given : (plan.width ?? clamp(0.13 * (50_000 / guides.length) ** 0.7, 0.08, 0.6)) * mm,
  );
  const most = guides.reduce((so, guide) => Math.max(so, countPoints(guide)), 2);
  const points = Math.min(most, STRAND_LIMITS.points, Math.floor(MOST_POINTS / guides.length));
  const chains = finished.map((name, i) => {
    const suffix = i > 0 ? `-${i + 1}` : '';
    const source = {
      id: `finished${suffix}`,
      kind: 'finished',
      parameters: { points, width, group: finished.length > 1 ? i + 1 : 0 },
    };
    const output = { id: `output${suffix}`, kind: 'output', name, parameters: { collide: false } };
    const { nodes, links } = chainGraph(
      [source, ...operators(suffix, lockSize, given > 0 ? undefined : HAIR_TAPER, false), output],
      i,
    );
    return { nodes, links: links.map((link) => ({ ...link, input: 'strands' })) };
  });
  return { nodes: chains.flatMap(({ nodes }) => nodes), links: chains.flatMap(({ links }) => links) };
}

/** The scalp takes its shade from the base, so that is the mean of the guides' own colours. */
function colorsOf(guides: readonly Guide[]): Partial<AttributeValues> {
  const colored = guides.flatMap(({ colors }) => (colors ? [colors] : []));
  const meanAt = (at: number): string =>
    formatColor(
      mapAxes(
        (k) => colored.reduce((sum, colors) => sum + (colors.at(at + k) ?? 0), 0) / colored.length / 255,
      ),
    );
  return colored.length > 0
    ? { rootColor: meanAt(0), tipColor: meanAt(-3) }
    : { rootColor: '#33200f', tipColor: '#4c2d17' };
}

export function createHairGroom(plan: HairPlan, skin: Skin): Groom {
  const { guides, finished, down } = plan;
  const mm = plan.mm ?? (guides.length > 0 ? millimetreOf(guides, skin.unit) : skin.unit / 600);
  const roots = plan.scalp ?? guides.map(({ root }) => skin.nearest(root).point);
  return createGroom(tidy(longestOf(guides) || 0.1 * skin.unit), {
    guides,
    graph: tidyGraph(graphOf(plan, mm, skin.unit)),
    base: {
      ...{ ...DEFAULT_VALUES, length: 1, density: 0, inclination: 0.85, direction: down },
      ...(!finished && { scraggle: 0.08, clumping: 0.35 }),
      ...colorsOf(guides),
      ...plan.base,
    },
    look: {
      ...DEFAULT_LOOK,
      guardHairs: 0,
      sheen: 0.6,
      variation: 0.35,
      medulla: 0.1,
      modelColor: 0,
      modelSkin: 1,
    },
    volumes: roots.length > 0 ? [createScalp(roots, skin.unit, Boolean(finished))] : [],
    dynamics: { realSize: true, furType: 'flowing' },
  });
}
