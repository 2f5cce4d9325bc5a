import { shallow } from 'zustand/vanilla/shallow';
import { sumOf } from '../../core/base/collections';
import { bandsOf } from '../../core/document/bands';
import type { GroomedModel } from '../../core/document/groomed-model';
import { compileField } from '../../core/field/compile';
import type { PreviewSmash } from '../../core/sim/smash/preview-smash';
import { planStrands, type Branch } from '../../core/strands/plan';
import type { BranchLayout, layOutBranch } from '../../core/strands/root-layout';
import { compileAhead } from '../first-programs';
import type { LayerScene } from '../layer-scene';
import { Owner, ResourceMap } from '../owner';
import type { DepthPass, Frame } from '../render-layer';
import type { ShellLayer } from '../shells/shell-layer';
import { createLookUniforms, setLook } from '../uniforms';
import { Grower, type Wait } from './grower';
import { GrownStrands, type StrandDeformer } from './grown-strands';
import { STRAND_PASSES } from './passes';
import { SmashDeformer } from './smash-deformer';
import { StrandLight, type LitStrands } from './strand-light';
import { StrandRenderer } from './strand-renderer';
import type { StrandSet } from './strand-set';

export { adoptSkin } from '../../core/strands/prepare';

/** The most points that a groom grows in the viewport. Past it, a share of the strands is previewed. */
const MOST_POINTS = { gpu: 12_000_000, software: 3_000_000 };
/** A coat of no more strands than this, such as whiskers, is always shown whole. */
const FEW = 2000;
/** In the order that they apply. All but the last work in the rest pose. */
const DEFORMERS = ['smash', 'press', 'follow'] as const;

export interface StrandWork {
  readonly layer: StrandLayer;
  readonly groomed: GroomedModel;
  readonly waits: readonly Wait[];
}

export type LayOutBranch = (args: Parameters<typeof layOutBranch>) => Promise<BranchLayout>;

/** One groom as strands: grown from its graph when it changes, then deformed, then drawn. */
export class StrandLayer extends Owner implements LitStrands {
  readonly kind = 'strands';
  strands: readonly GrownStrands[] = [];
  /** What the last `show` left for later. */
  waiting: StrandWork | undefined;
  private readonly grower: Grower;
  private readonly grown = this.own(new ResourceMap<StrandSet, GrownStrands>());
  private readonly light: StrandLight;
  private readonly renderer: StrandRenderer;
  private readonly smasher: SmashDeformer;
  private readonly deformers: Partial<Record<(typeof DEFORMERS)[number], StrandDeformer>> = {};
  private readonly look = createLookUniforms();
  private readonly following = { uFollow: { value: [0, 0] }, uTinted: { value: 0 } };
  private shown: readonly unknown[] = [];
  private stale = true;
  private readonly compiled: Promise<unknown> | undefined;

  /** Given `shells`, the strands sway with their springs, take the model's colours, and shade the skin. */
  constructor(
    private readonly scene: LayerScene,
    readonly shells?: ShellLayer,
  ) {
    super();
    const { device, mesh } = scene;
    const none = { value: null };
    const { uSway = none, uDeformation = none, uTint = none } = shells?.uniforms ?? {};
    const inputs = { ...this.look, ...this.following, uSway, uDeformation, uTint };
    this.light = scene.layerOf(StrandLight);
    this.grower = this.own(new Grower(device, mesh, shells?.surface.preview.springs));
    this.smasher = this.own(new SmashDeformer(device));
    this.renderer = this.own(new StrandRenderer(scene, this.light, inputs));
    if (scene.mayWait)
      this.compiled = Promise.all([
        device.compile([...this.renderer.firstPrograms, ...this.light.firstPrograms]),
        compileAhead(device, Object.values(STRAND_PASSES)),
      ]);
  }

  get sets(): StrandSet[] {
    return this.strands.map(({ set }) => set);
  }

  /** The area of its hair over that of the skin, where the hair is at its densest and longest. */
  get opticalDepth(): number {
    return sumOf(this.strands, ({ thickness, set }) => thickness * set.size.length);
  }

  /** With `node`, that node's output is shown in place of the graph's coats. */
  show({ groom, images }: Pick<GroomedModel, 'groom' | 'images'>, node: string | null = null): void {
    const { mesh, space, settings, up } = this.scene;
    const { percent } = settings.strands;
    const shown = [groom, images, node, percent, up, this.scene.mayWait];
    if (shallow(shown, this.shown)) return;
    setLook(this.look, groom, space.unit);
    this.following.uTinted.value = this.shells ? groom.look.modelColor : 0;

    const { branches } = planStrands(groom, { node: node ?? undefined });
    const share = Math.min(percent / 100, this.largestShare(branches));
    const thinned = branches.map((branch) => ({
      ...branch,
      count: Math.max(Math.min(branch.count, FEW), Math.floor(branch.count * share)),
    }));
    const sets = this.grower.grow(
      thinned,
      groom,
      compileField(groom, mesh.parts, images),
      up,
      this.scene.mayWait,
    );
    this.waiting =
      this.grower.waits.length > 0
        ? { layer: this, groomed: { groom, mesh, images, up }, waits: this.grower.waits }
        : undefined;
    this.strands = sets.map((set) => {
      const strands = this.grown.obtain(set, () => new GrownStrands(set));
      const branch = branches.find(({ firstId }) => firstId === set.firstId);
      strands.gain = (branch?.count ?? 0) / set.recipe.count || 1;
      if (branch) strands.bands = bandsOf(groom.look, branch.hair);
      return strands;
    });
    this.grown.keepOnly(sets);
    this.shown = shown;
    this.light.invalidate('regrown');
    this.invalidate();
  }

  /** Draws nothing until it is shown again, but keeps its roots. */
  hide(): void {
    if (this.strands.length > 0) this.invalidate();
    [this.strands, this.shown, this.waiting] = [[], [], undefined];
  }

  /** Does what was left for later, with `layOut` for the roots. The next `show` then grows them. */
  async finish({ groomed, waits }: StrandWork, layOut: LayOutBranch): Promise<void> {
    for (const { roots, compiled } of waits) {
      const layout = roots && (await layOut([groomed, roots.branch, this.grower.place]));
      await Promise.all([compiled, this.compiled]);
      if (roots && layout && this.scene.layers.includes(this)) this.grower.plant(roots, layout);
    }
    this.shown = [];
  }

  /** Lays the strands down with these leaders. */
  smash(smashes: readonly PreviewSmash[]): void {
    this.smasher.smashes = smashes;
    this.deformWith('smash', smashes.length > 0 ? this.smasher : undefined);
    this.invalidate();
  }

  deformWith(slot: (typeof DEFORMERS)[number], deformer: StrandDeformer | undefined): void {
    if (this.deformers[slot] !== deformer) this.invalidate();
    this.deformers[slot] = deformer;
  }

  /** Runs the deformers again before the next frame. */
  invalidate(): void {
    this.stale = true;
  }

  update(): void {
    if (!this.stale) return;
    this.stale = false;
    const deformers = DEFORMERS.flatMap((slot) => this.deformers[slot] ?? []);
    for (const deformer of deformers) deformer.keepOnly?.(this.sets);
    for (const strands of this.strands) strands.deform(deformers);
    // Unless they follow sim strands, they move with the nearest spring of the shells.
    this.following.uFollow.value.fill(Number(Boolean(this.shells) && !this.deformers.follow));
    this.light.invalidate('moved');
  }

  cast(pass: DepthPass): void {
    if (pass.kind === 'strands') this.renderer.cast(pass, this.strands);
  }

  draw(frame: Frame): Generator<void> {
    return this.renderer.draw(frame, this.strands, 0);
  }

  blend(frame: Frame): Generator<void> {
    return this.renderer.draw(frame, this.strands, 1);
  }

  override dispose(): void {
    this.light.invalidate('moved');
    super.dispose();
  }

  private largestShare(branches: readonly Branch[]): number {
    const { renderer, software } = this.scene.device;
    const total = branches.reduce((sum, { count, points }) => sum + count * points, 0);
    // A sheet is at worst half as wide as a texture allows.
    const room = renderer.capabilities.maxTextureSize ** 2 * 0.24;
    return Math.min(room, MOST_POINTS[software ? 'software' : 'gpu']) / total;
  }
}
