import { shallow } from 'zustand/vanilla/shallow';
import { isShown, onModel, type NamedGroom, type Project } from '../core/document/project';
import type { SceneSettings } from '../core/document/scene';
import type { Mesh } from '../core/geometry/mesh/mesh';
import { glossyParts, hairStyleOf } from '../core/shells/hair-style';
import type { Preview, PreviewOptions } from '../core/shells/preview';
import type { PreparedSkin } from '../core/strands/prepare';
import type { Device } from './device';
import { GroomLayers, type GroomView } from './groom-layers';
import { LayerScene, type PosedSkin } from './layer-scene';
import type { Pictures, Relief } from './model-textures';
import { ResourceMap } from './owner';
import type { Forces } from './shells/motion';
import type { Sheets } from './shells/shell-layer';
import { ShellSurface } from './shells/shell-surface';
import { GroundLayer } from './skin/ground-layer';
import { chooseShownMap } from './skin/shown-map';
import { SkinLayer } from './skin/skin-layer';
import type { LayOutBranch, StrandLayer, StrandWork } from './strands/strand-layer';

/** A mesh with all that is worked out from it before it can be drawn. */
export interface PreparedModel {
  readonly mesh: Mesh;
  /** What `preview` was made with. */
  readonly options: PreviewOptions;
  readonly preview: Preview;
  readonly pictures: Pictures;
  readonly relief?: Relief;
}

type Shown = readonly [project: Project, activeId: string, settings: SceneSettings];

/** Keeps a scene's layers in step with a project: the ground, the skin, and each groom's shells and strands. */
export class ProjectScene extends LayerScene {
  readonly surface: ShellSurface;
  readonly options: PreviewOptions;
  /** Those that are drawn, in the project's order. */
  grooms: readonly GroomLayers[] = [];
  private readonly skin: SkinLayer;
  private readonly byKey = this.own(new ResourceMap<string, GroomLayers>());
  private shown: Shown | undefined;
  private faceSheets: Sheets | undefined;
  private Strands: typeof StrandLayer | undefined;

  constructor(device: Device, { mesh, options, preview, pictures, relief }: PreparedModel) {
    super(device, mesh);
    this.options = options;
    this.surface = this.own(new ShellSurface(this, preview, pictures, options.isSketch));
    this.add(new GroundLayer(this, preview));
    this.skin = this.add(new SkinLayer(this, this.surface, relief));
  }

  /** The layers of the groom whose maps are shown. A hidden one gets them only when they are asked for. */
  get active(): GroomLayers {
    if (!this.shown) throw new Error('The scene has not been given a project.');
    const [{ grooms }, activeId] = this.shown;
    const named = grooms.find(({ id }) => id === activeId) ?? grooms[0];
    return this.byKey.get(this.keyOf(named)) ?? this.showGroom(named, this.shown, this.Strands);
  }

  /** Of the longest hair that is drawn, in the mesh's units. */
  get maxLength(): number {
    return Math.max(0, ...this.grooms.map(({ groomed }) => groomed.groom.maxLength));
  }

  /** Whether there are strands to show that wait for `loadStrands`. */
  get wantsStrands(): boolean {
    return !this.Strands && this.grooms.some(({ view }) => view.style === 'strands');
  }

  /** Whether a groom is baked by the face, and waits for `setFaceSheets`. Until then it is baked by the texel. */
  get wantsFaceSheets(): boolean {
    return !this.faceSheets && Boolean(this.shown?.[0].grooms.some(({ groom }) => groom.bakeMode === 'face'));
  }

  /** The first work that strands have left for later. */
  get strandWork(): StrandWork | undefined {
    return this.grooms.find(({ strands }) => strands?.waiting)?.strands?.waiting;
  }

  async finishStrands(work: StrandWork, layOut: LayOutBranch): Promise<void> {
    await work.layer.finish(work, layOut);
    if (!this.isDisposed) this.arrange();
  }

  /** Turning it off does at once whatever was left. */
  allowWaiting(mayWait: boolean): void {
    this.mayWait = mayWait;
    this.arrange();
  }

  setFaceSheets({ atlas, springs }: Sheets): void {
    this.faceSheets = { atlas, springs };
    if (!this.isDisposed) this.arrange();
  }

  show(...shown: Shown): void {
    if (shallow(shown, this.shown)) return;
    this.shown = shown;
    this.arrange();
  }

  /** The first screen does without the strands' code. Unless a worker gives their `skin`, it is worked out here. */
  async loadStrands(skin?: Promise<PreparedSkin>): Promise<void> {
    const [{ StrandLayer, adoptSkin }, given] = await Promise.all([import('./strands/strand-layer'), skin]);
    if (this.isDisposed) return;
    if (given) adoptSkin(this.mesh, given);
    this.arrange(StrandLayer);
    // Kept only if that worked, so that a failure is reported once and not in every frame.
    this.Strands = StrandLayer;
  }

  /** Poses the skin, or with undefined, puts it back at rest. */
  setPose(skin: PosedSkin | undefined): void {
    this.surface.pose.set((this.pose = skin));
    this.shadow.invalidate();
  }

  /** See `ShellSurface.press`. */
  press(key: string, room: Float32Array | undefined): void {
    this.surface.press(key, room);
    for (const { shells } of this.byKey.values()) shells.reshape();
  }

  /** Swings the fur. The model's acceleration swings it too, as does that of its surface. */
  advance(seconds: number, forces: Forces): void {
    this.surface.clock.advance(seconds, this.offset);
    for (const { shells } of this.grooms) shells.motion.step(forces);
  }

  /** Puts every hair back at rest. */
  settle(): void {
    for (const { shells } of this.grooms) shells.motion.settle();
  }

  private get isDisposed(): boolean {
    return this.layers.length === 0;
  }

  private sheetsOf({ groom }: NamedGroom): Sheets {
    return (groom.bakeMode === 'face' && this.faceSheets) || this.surface.preview;
  }

  private keyOf(named: NamedGroom): string {
    return `${named.id} ${this.sheetsOf(named) === this.faceSheets}`;
  }

  private showGroom(
    named: NamedGroom,
    [project, activeId, settings]: Shown,
    Strands: typeof StrandLayer | undefined,
  ): GroomLayers {
    const all = project.grooms.map(({ groom }) => groom);
    const isActive = named.id === activeId;
    const unseen = named === project.grooms[0] ? 'bare' : 'hidden';
    const groomed = onModel(project, named);
    const view: GroomView = {
      style: isShown(project, named) ? hairStyleOf(named.groom, all, settings, this.space.unit) : unseen,
      engine: isActive ? settings.engine : null,
      node: isActive && settings.mode.kind === 'strands' ? settings.strands.node : null,
      isShared: all.length > 1,
    };
    const layers = this.byKey.obtain(
      this.keyOf(named),
      () => new GroomLayers(this.surface, this.sheetsOf(named), groomed, view),
    );
    layers.show(groomed, view, Strands);
    return layers;
  }

  private arrange(Strands = this.Strands): void {
    const { shown } = this;
    if (!shown) return;
    const [project, activeId, settings] = shown;
    const { mode } = settings;
    this.configure(settings, project.model.up);
    // The first groom colours the skin even while it is hidden.
    const kept = project.grooms.filter(
      (named, i) =>
        i === 0 || isShown(project, named) || (named.id === activeId && this.byKey.has(this.keyOf(named))),
    );
    this.byKey.keepOnly(kept.map((named) => this.keyOf(named)));
    const all = kept.map((named) => this.showGroom(named, shown, Strands));
    this.grooms = all.filter((_, i) => isShown(project, kept[i]));
    // Shells are blended, so the long go over the short.
    const byLength = this.grooms.toSorted((a, b) => a.groomed.groom.maxLength - b.groomed.groom.maxLength);
    for (const { shells } of byLength) this.add(shells);
    this.surface.hideParts(this.grooms.flatMap(({ hiddenParts }) => hiddenParts));
    const covers = byLength.filter((layers) => layers !== all[0]).map(({ shells }) => shells.uniforms);
    this.skin.show(all[0].shells.uniforms, covers, glossyParts(project.grooms.map(({ groom }) => groom)));
    const mapped = mode.kind === 'attribute' || mode.kind === 'channel' ? this.active : undefined;
    this.isLit =
      !mapped || !chooseShownMap(this.skin.shownMap, mapped.shells.furMaps.maps, mapped.groomed.groom, mode);
  }
}
