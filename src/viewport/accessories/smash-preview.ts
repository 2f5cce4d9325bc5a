import { shallow } from 'zustand/shallow';
import type { Accessory } from '../../core/document/accessory';
import type { GroomedModel } from '../../core/document/groomed-model';
import type { Geometry } from '../../core/geometry/mesh/mesh';
import type { DrapedGarment } from '../../core/sim/cloth/preview';
import type { PreviewRequest, PreviewSmash } from '../../core/sim/smash/preview-smash';
import type { Tubes } from '../../core/sim/smash/tubes';
import type { GroomLayers } from '../../render/groom-layers';
import { derive, type Derivation, type Derived } from '../../state/derived/derive';
import type { RunJob } from '../../state/ports/platform';

interface SmashJob {
  readonly args: [GroomedModel, PreviewRequest];
  /** The garments, which only tubes are smashed under. */
  readonly draped: readonly Geometry[];
  /** Equal for jobs with the same outcome. */
  readonly key: readonly unknown[];
  readonly kind: 'strands' | 'tubes';
  /** Nothing is being dragged or played. */
  readonly isResting: boolean;
}

/**
 * One groom's hair under the accessories, as strands or as tubes. While things change, a worker drafts a few
 * leaders as fast as it can; once they rest, another computes the smash that an export would have.
 */
export class SmashPreview {
  tubes: readonly Tubes[] = [];
  /** The last exact smash of the strands. */
  exact: { readonly key: SmashJob['key']; readonly smashes: readonly PreviewSmash[] } | undefined;
  private job: SmashJob | undefined;
  private readonly derived: Pick<Derived<SmashJob, unknown>, 'update' | 'dispose'>[];

  constructor(
    private readonly layers: GroomLayers,
    run: RunJob,
    onChange: () => void,
  ) {
    const drafting = (kind: SmashJob['kind'], label: string): Omit<Derivation<SmashJob, unknown>, 'run'> => ({
      inputs: () => (this.job?.kind === kind ? this.job : undefined),
      key: ({ key }) => key,
      policy: 'finish',
      // A drag shows no progress, and any other change counts as loading.
      label: ({ isResting }) => (isResting ? label : undefined),
      cancellable: false,
    });
    this.derived = [
      derive({
        ...drafting('tubes', 'Making tubes'),
        run: ({ args, draped }) => run('previewTubes', [...args, draped]),
        deliver: (tubes) => {
          this.tubes = tubes;
          onChange();
        },
      }),
      derive({
        ...drafting('strands', 'Smashing the hair'),
        run: ({ args }) => run('draftSmash', args),
        deliver: (smashes) => {
          layers.strands?.smash(
            this.exact && shallow(this.exact.key, this.job?.key) ? this.exact.smashes : smashes,
          );
          onChange();
        },
      }),
      derive({
        inputs: () => (this.job?.kind === 'strands' && this.job.isResting ? this.job : undefined),
        key: ({ key }) => key,
        label: 'Smashing the hair',
        run: ({ args }, task) => run('exactSmash', args, task),
        deliver: (smashes, { key }) => {
          this.exact = { key, smashes };
          layers.strands?.smash(smashes);
          onChange();
        },
      }),
    ];
  }

  /** Call it once the layers show their groom. */
  update(worn: readonly Accessory[], garments: readonly DrapedGarment[], isResting: boolean): void {
    const { groomed, view, strands } = this.layers;
    const kind =
      view.style === 'tubes'
        ? 'tubes'
        : view.style === 'strands' && strands && worn.length > 0
          ? 'strands'
          : undefined;
    if (this.job?.kind === 'strands' && kind !== 'strands') {
      this.exact = undefined;
      strands?.smash([]);
    }
    if (kind !== 'tubes') this.tubes = [];
    const counts = strands?.sets.map(({ firstId = 0, recipe }) => [firstId, recipe.count] as const) ?? [];
    const request = { node: view.node ?? undefined, counts };
    const placed = worn.map(({ center, rotation, scale, smash }) => [center, rotation, scale, smash]);
    const { groom, images, up } = groomed;
    const cloth = kind === 'tubes' ? garments : [];
    const key = [
      groom,
      images,
      up,
      JSON.stringify([request, placed]),
      ...worn.map(({ mesh }) => mesh),
      ...cloth,
    ];
    const draped = cloth.map(({ draped: positions, pattern: { triangles } }) => ({ positions, triangles }));
    this.job = kind && {
      args: [{ ...groomed, source: undefined, accessories: worn }, request],
      draped,
      key,
      kind,
      isResting,
    };
    for (const each of this.derived) each.update();
  }

  dispose(): void {
    for (const each of this.derived) each.dispose();
  }
}
