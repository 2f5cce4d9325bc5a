import { formatCount } from '../mesh/formats';
import type { Geometry } from '../mesh/mesh';
import { joinGeometry } from '../accessory/place';
import type { Strands } from '../strands/strands';
import { applyGuides, countRemoved } from './apply-guides';
import { checkFit } from './check-fit';
import { joinRuns } from './join-runs';
import type { MotionGuides } from './motion-guides';
import { curveLength } from './motion-guides';
import { gatherObstacles, prepareSkin, type Obstacles, type Skin, type Smashing } from './obstacles';
import { smashRun } from './smash-run';

export interface SmashReport {
  readonly guides: number;
  /** Strands that had no room. */
  readonly removed: number;
  readonly warnings: readonly string[];
}

export const describeRemoved = (removed: number): string =>
  `${formatCount(removed)} ${removed === 1 ? 'strand has no room and was' : 'strands have no room and were'} removed.`;

/** Smashes the strands of one model under the accessories that it wears, and keeps count. */
export class Smasher {
  private prepared?: { readonly skin: Skin; readonly obstacles: Obstacles };
  private guides = 0;
  private removed = 0;
  private longest = 0;

  /** `body` grows no hair, but hair lies on it. */
  constructor(
    private readonly mesh: Geometry,
    private readonly accessories: readonly Smashing[],
    private readonly body?: Geometry,
  ) {}

  /** Needs at least one accessory. It does best on runs from `joinRuns`. */
  smash(run: Strands): MotionGuides {
    const { mesh, body, accessories } = this;
    if (!this.prepared?.skin.origin.every((value, axis) => value === run.origin[axis])) {
      const skin = prepareSkin(body ? joinGeometry([mesh, body]) : mesh, run.origin);
      this.prepared = { skin, obstacles: gatherObstacles(skin, accessories) };
    }
    const share = Math.max(...accessories.map(({ smash }) => smash.share));
    const guides = smashRun(run, mesh, this.prepared.obstacles, share);
    this.guides += guides.sources.length;
    this.removed += countRemoved(guides);
    for (let at = 0; at < run.positions.length; at += run.points * 3)
      this.longest = Math.max(this.longest, curveLength(run.positions, at, run.points));
    return guides;
  }

  /** The runs as they lie under the accessories, in the same order. With no accessory, they pass unchanged. */
  *apply(runs: Iterable<Strands>): Generator<Strands, void> {
    if (this.accessories.length === 0) return yield* runs;
    for (const run of joinRuns(runs)) {
      const smashed = applyGuides(run, this.smash(run));
      if (smashed.roots.count > 0) yield smashed;
    }
  }

  /** Of all that has been smashed so far. */
  report(): SmashReport {
    const { mesh, prepared, guides, removed } = this;
    const problems = this.accessories.flatMap(
      (accessory) => (prepared && checkFit(mesh, prepared.skin, accessory, this.longest)) ?? [],
    );
    return {
      guides,
      removed,
      warnings: [
        ...problems.map(({ message }) => message),
        ...(removed > 0 ? [describeRemoved(removed)] : []),
      ],
    };
  }
}
