import type { Strands } from '../../core/geometry/curves/strands';
import { createRunGrower, listRuns, type PlantedRun, type StrandOptions } from '../../core/strands/generate';
import { placingErrors, type GroomPlan } from '../grooms';

interface StrandPool {
  run(job: PlantedRun & { readonly kind: 'strands' }): Promise<Strands>;
}

interface Pending {
  readonly planted: PlantedRun;
  done?: Promise<unknown>;
  run?: Strands;
}

/** Grows a groom's bare strands. A pool may grow runs before they are read, and all that reads them stays a plain loop. */
export class GroomGrower {
  private readonly pending: Pending[] = [];
  private readonly growHere: (run: PlantedRun) => Strands;
  private planted: Iterator<PlantedRun, void> | undefined;

  constructor(
    private readonly plan: GroomPlan,
    private readonly options: Pick<StrandOptions, 'guidesOnly' | 'paint' | 'progress'>,
  ) {
    this.growHere = createRunGrower(plan.groomed, options.paint);
  }

  /** Keeps `depth` runs under way, and resolves when the next `needed` have grown. */
  async growAhead(pool: StrandPool, depth: number, needed: number): Promise<void> {
    for (let entry; this.pending.length < depth && (entry = this.plant());) {
      const own = entry;
      own.done = pool.run({ kind: 'strands', ...own.planted }).then((run) => (own.run = run));
      // A failure stops the whole pool, and is reported from there.
      own.done.catch(() => undefined);
      this.pending.push(own);
      // Listing roots can be slow, and a job only leaves when this thread pauses.
      await new Promise((resolve) => setTimeout(resolve));
    }
    await Promise.all(this.pending.slice(0, needed).map(({ done }) => done ?? Promise.resolve()));
  }

  /** In order, none empty, and with their coats numbered among those of all the grooms. */
  *runs(): Generator<Strands> {
    const { label, firstCoat } = this.plan;
    for (let entry; (entry = this.pending.shift() ?? this.plant());) {
      const { planted } = entry;
      const run = entry.run ?? placingErrors(label, () => this.growHere(planted));
      if (run.roots.count > 0) yield { ...run, coat: firstCoat + run.coat };
    }
  }

  private plant(): Pending | undefined {
    const { groomed, branches, label } = this.plan;
    const next = placingErrors(label, () =>
      (this.planted ??= listRuns(groomed, branches, this.options)).next(),
    );
    return next.done ? undefined : { planted: next.value };
  }
}
