import { sumOf } from '../../core/base/collections';
import { spaceFor } from '../../core/document/export/cache-space';
import {
  checkStrandExport,
  type StrandChoice,
  type StrandExport,
} from '../../core/document/export/strand-export';
import { surfaceArea } from '../../core/geometry/mesh/measure';
import { partOf, type Progress } from '../../core/base/progress';
import { wornAccessories } from '../../core/document/accessory';
import type { GroomedModel } from '../../core/document/groomed-model';
import type { Strands } from '../../core/geometry/curves/strands';
import { openCache, type CacheSummary } from '../../io/cache/cache';
import type { ByteSink } from '../../io/cache/sink';
import { modelOf, planGrooms, totalOf, type GroomPlan } from '../grooms';
import { createGarmentPress } from '../simulate/still-garments';
import { smashStrands, type SmashOptions, type SmashOutcome } from '../smash-library';
import { decodeSharedTextures } from './decode-textures';
import { GroomGrower } from './groom-grower';
import { INLINE_RUNNER, withPool, type ExportRunner } from './runner';

export interface GrownStrands {
  /** The names that `Strands.coat` counts into. */
  readonly coats: readonly string[];
  readonly grooms: readonly {
    readonly plan: GroomPlan;
    readonly grower: GroomGrower;
    readonly runs: Iterable<Strands>;
  }[];
  /** Ask for it once the runs have been read. */
  readonly outcome: () => SmashOutcome;
}

/** About how much of the work the smash is, where there is one. */
const SMASH_SHARE = 0.6;

function whyBald({ groomed: { mesh }, branches }: GroomPlan): string {
  if (branches.length === 0) return 'no Distribute node of the graph reaches an Output';
  if (surfaceArea(mesh) === 0) return `${mesh.name} has no area`;
  return `the groom has no length or no density wherever hair could grow on ${mesh.name}`;
}

/** Growing and smashing take turns: each smash is of what has grown since the last. */
function shareProgress(progress: Progress | undefined, smashShare: number): [Progress, Progress] {
  let [grown, smashed, from, to] = [0, 0, 0, 0];
  const report = (stage: string): void => progress?.(grown + (smashed - grown) * smashShare, stage);
  return [
    (fraction, stage) => {
      grown = fraction;
      report(stage);
    },
    (fraction, stage) => {
      if (fraction === 0) [from, to] = [to, grown];
      smashed = from + (to - from) * fraction;
      report(stage);
    },
  ];
}

/** The strands as they leave Pelage, by any way. */
export function growForExport(grooms: readonly GroomedModel[], options: SmashOptions): GrownStrands {
  const isSmashed = wornAccessories(modelOf(grooms).accessories, 'rigid').length > 0;
  const [growing, smashing] = shareProgress(options.progress, isSmashed ? SMASH_SHARE : 0);
  growing(0, 'Growing strands');
  const { plans, coats } = planGrooms(grooms, options);
  const { textures: paint, warnings } = decodeSharedTextures(grooms, 'the strands');
  const total = plans.reduce((sum, plan) => sum + totalOf(plan), 0) || 1;
  let done = 0;
  const growers = plans.map((plan) => {
    const progress = partOf(growing, done / total, (done += totalOf(plan)) / total);
    return new GroomGrower(plan, { guidesOnly: options.guidesOnly, paint, progress });
  });
  function* grow(plan: GroomPlan, grower: GroomGrower): Generator<Strands> {
    let isBald = true;
    for (const run of grower.runs()) {
      isBald = false;
      yield run;
    }
    if (isBald && plan.label) warnings.push(`${plan.label} grows no strands, because ${whyBald(plan)}.`);
  }
  const smash = smashStrands(
    plans.map((plan, i) => ({ ...plan, runs: grow(plan, growers[i]) })),
    { ...options, progress: smashing },
  );
  const press = createGarmentPress(grooms, (warning) => warnings.push(warning));
  return {
    coats,
    grooms: plans.map((plan, i) => ({ plan, grower: growers[i], runs: press(smash.runs[i]) })),
    outcome() {
      const outcome = smash.outcome();
      return { ...outcome, warnings: [...warnings, ...outcome.warnings] };
    },
  };
}

/** The proxies that go into a file beside the hair, if they were asked for. */
export function* growGuides(
  grooms: readonly GroomedModel[],
  options: StrandChoice & SmashOptions,
): Generator<Strands> {
  if (!options.withGuides || options.guidesOnly) return;
  for (const { runs } of growForExport(grooms, { ...options, guidesOnly: true, progress: undefined }).grooms)
    yield* runs;
}

/** Fewer points than this have grown before a thread is ready. */
const WORTH_THREADS = 1_500_000;

const ONLY_GUIDES =
  'Unreal draws no hair from a file of guides alone. Export the strands with guides (--with-guides) instead.';

/** Streams the strands into a file. A bald groom gives a valid file with no curves, and a warning. */
export async function exportStrands(
  grooms: readonly GroomedModel[],
  options: StrandExport & SmashOptions,
  sink: ByteSink,
  {
    progress,
    signal,
    runner = INLINE_RUNNER,
  }: { readonly progress?: Progress; readonly signal?: AbortSignal; readonly runner?: ExportRunner } = {},
): Promise<CacheSummary & { readonly warnings: string[] }> {
  checkStrandExport(options);
  const grown = growForExport(grooms, { ...options, progress });
  const cache = openCache(options.format, sink, {
    coats: grown.coats,
    space: spaceFor(modelOf(grooms), options),
    guides: options.guidesOnly,
  });
  for (const { plan, grower, runs } of grown.grooms) {
    const points = sumOf(
      plan.branches,
      (branch) => (options.guidesOnly ? branch.proxies : branch.count) * branch.points,
    );
    const depth = runner.size > 1 && points > WORTH_THREADS ? runner.size + 2 : 0;
    // A smash reads several runs before it gives one.
    const needed = wornAccessories(plan.groomed.accessories, 'rigid').length > 0 ? depth : 1;
    await withPool(runner, plan.groomed, signal, async (pool) => {
      await grower.growAhead(pool, depth, needed);
      for (const run of runs) {
        cache.addStrands(run);
        // A caller of the library runs this on its own thread, where a cancel needs a turn to be heard.
        await new Promise((resolve) => setTimeout(resolve));
        signal?.throwIfAborted();
        await grower.growAhead(pool, depth, needed);
      }
    });
  }
  for (const run of growGuides(grooms, options)) cache.addStrands(run, true);
  progress?.(1, 'Writing the file');
  const summary = cache.finish();
  const { removed, warnings } = grown.outcome();
  const isBald = grooms.length === 1 && summary.strands + removed === 0;
  const bald = isBald ? [`The file holds no strands, because ${whyBald(grown.grooms[0].plan)}.`] : [];
  const unseen = options.guidesOnly && options.preset === 'unreal' ? [ONLY_GUIDES] : [];
  return { ...summary, warnings: [...warnings, ...bald, ...unseen] };
}
