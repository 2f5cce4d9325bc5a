import { PerspectiveCamera, Scene, Vector3 } from 'three';
import type { Accessory } from '../../core/document/accessory';
import type { PointerForce } from '../../core/sim/pointer-force';
import type { Preview } from '../../core/shells/preview';
import { Device } from '../../render/device';
import { compileFirstPrograms } from '../../render/first-programs';
import { ProjectScene, type PreparedModel } from '../../render/project-scene';
import { useActivity } from '../../state/activity';
import { loadWhen } from '../../state/derived/load-when';
import { useDocument } from '../../state/document';
import { useLayout } from '../../state/layout';
import type { SimulateHair } from '../../state/ports/hair';
import type { RunJob } from '../../state/ports/platform';
import type { ViewportPort } from '../../state/ports/viewport';
import { useView } from '../../state/view';
import type { AccessoryView } from '../accessories/accessory-view';
import { CameraRig } from '../camera/camera-rig';
import type { ClothView } from '../cloth/cloth-view';
import type * as Tools from '../interaction';
import type { Player } from '../playback/player';
import type { Stage } from '../stage';
import { createDevice } from './create-device';
import { FrameLoop } from './frame-loop';
import { MapViews } from './map-views';
import type * as Pictures from './pictures';
import { prepareModels, prepareSceneParts } from './prepare-model';
import { Recovery } from './recovery';
import { rehearse } from './rehearse';

/** More pixels than this cost frame rate and show no more fur. */
const MAX_PIXELS = { gpu: 4_200_000, software: 1_300_000 };
const INPUTS = ['pointerdown', 'pointermove', 'wheel', 'keydown', 'visibilitychange'];

function createCanvas(): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  Object.assign(canvas, { tabIndex: 0, role: 'application', ariaLabel: 'Fur viewport' });
  Object.assign(canvas.dataset, { testid: 'viewport', state: 'busy' });
  canvas.style.cssText = 'position:absolute;inset:0;width:100%;height:100%;touch-action:none';
  // An empty canvas is black, and the backdrop behind it is not.
  canvas.style.opacity = '0';
  return canvas;
}

/** The canvas and all that lives as long as it does. It follows the stores, and outlasts a lost context. */
export class LiveViewport implements Stage {
  readonly canvas = createCanvas();
  readonly camera = new PerspectiveCamera(30);
  readonly overlay = new Scene();
  readonly modelOffset = new Vector3();
  pointerForce: PointerForce | null = null;
  private device = createDevice(this.canvas);
  private readonly recovery = new Recovery(this.device.renderer, {
    start: () => this.start(),
    stop: () => this.stop(),
  });
  private readonly mapViews = new MapViews();
  private readonly frameListeners: ((seconds: number) => void)[] = [];
  private readonly previewListeners: ((preview: Preview) => void)[] = [];
  /** Undefined while the context is lost, and after a failure. */
  private loop: FrameLoop | undefined = this.createLoop();
  private model: PreparedModel | undefined;
  /** These four, and their code, wait until they are first wanted. */
  private player: Player | undefined;
  private cloth: ClothView | undefined;
  private accessories: AccessoryView | undefined;
  private showCards: ((scene: ProjectScene) => void) | undefined;
  private readonly missingViews: (() => boolean)[] = [];
  /** What the scene asks for only once a groom needs it. */
  private readonly sceneParts: readonly { update(): void }[];
  /** Settles when the first shaders are compiled, and no picture is using the scene. */
  private pictures: Promise<unknown> = compileFirstPrograms(this.device);
  private readonly rig = new CameraRig(this);
  private readonly redraw = (): void => this.loop?.invalidate();

  constructor(
    private readonly run: RunJob,
    simulateHair: SimulateHair,
  ) {
    this.sceneParts = prepareSceneParts(run, () => this.loop?.scene, this.redraw);
    useDocument.subscribe((now, before) => {
      if (now.project !== before.project || now.active !== before.active) this.redraw();
    });
    useView.subscribe((now, before) => {
      if (now.scene !== before.scene || now.quality !== before.quality || now.refine !== before.refine)
        this.redraw();
      this.loop?.refresh();
    });
    useActivity.subscribe(() => this.publishState());
    for (const type of INPUTS)
      document.addEventListener(type, () => this.loop?.stir(), { capture: true, passive: true });
    this.loadViews(run, simulateHair);
    prepareModels(
      run,
      () => this.device,
      () => void this.pictures.then(() => this.rehearse()),
      (model) => void this.pictures.then(() => this.show(model)),
    );
  }

  /** Fetches the tools, which the first picture does without. Nothing can be edited until the result is called. */
  async loadTools(): Promise<() => ViewportPort> {
    const [tools, pictures] = await Promise.all([import('../interaction'), import('./pictures')]);
    return () => this.addTools(tools, pictures);
  }

  private addTools(
    { installInteraction }: typeof Tools,
    { renderPicture, renderTurntable }: typeof Pictures,
  ): ViewportPort {
    const interaction = installInteraction(this, this.rig, this.run);
    // Drawing them before they are compiled would stall the page.
    this.overlay.visible = false;
    void this.device.compile(this.overlay).finally(() => {
      this.overlay.visible = true;
      this.requestFrame();
    });
    return {
      ...interaction,
      attach: (host) => this.attach(host),
      showMap: (canvas, map, withLayout) => this.mapViews.add(canvas, map, withLayout),
      renderPicture: (options, task) =>
        this.lendScene((scene) => renderPicture(scene, this.camera, options, task)),
      renderTurntable: (options, task) =>
        this.lendScene((scene) => renderTurntable(scene, this.camera, this.rig.target, options, task)),
    };
  }

  get preview(): Preview | null {
    return this.model?.preview ?? null;
  }

  requestFrame(): void {
    this.loop?.refresh();
  }

  onFrame(listener: (seconds: number) => void): void {
    this.frameListeners.push(listener);
  }

  onPreview(listener: (preview: Preview) => void): void {
    this.previewListeners.push(listener);
  }

  private createLoop(): FrameLoop {
    return new FrameLoop(this.device, this, {
      start: (seconds) => this.frameListeners.forEach((listener) => listener(seconds)),
      update: (scene) => this.update(scene),
      progressed: () => this.publishState(),
      failed: (error) => this.recovery.fail(error),
    });
  }

  /** Returns whether it gave the skin a new pose. */
  private update(scene: ProjectScene): boolean {
    const { project, active } = useDocument.getState();
    // While a new mesh is being prepared, the old one keeps the grooms that it had.
    if (!project || active?.mesh !== scene.mesh) return false;
    scene.show(project, active.id, useView.getState().scene);
    const hasMoved = this.player?.update(scene) ?? false;
    this.cloth?.update(scene);
    this.accessories?.update(scene);
    this.showCards?.(scene);
    for (const part of this.sceneParts) part.update();
    this.mapViews.follow(scene);
    return hasMoved;
  }

  private loadViews(run: RunJob, simulateHair: SimulateHair): void {
    const { redraw } = this;
    const isAnimating = (): boolean => useLayout.getState().workspace === 'animate';
    const worn = (): readonly Accessory[] => useDocument.getState().project?.accessories ?? [];
    const load = (label: string, wanted: () => boolean, make: () => Promise<void>): void => {
      const watch = [useDocument, useLayout, useView];
      const { store } = loadWhen({ watch, label, wanted, load: make, deliver: redraw });
      this.missingViews.push(() => store.getState().outcome?.problem !== undefined && wanted());
    };
    load('Opening the timeline', isAnimating, async () => {
      this.player = new (await import('../playback/player')).Player(simulateHair, redraw);
    });
    // A clip is checked by cloth's code even with no garment.
    load(
      'Dressing the model',
      () => isAnimating() || worn().some(({ role }) => role === 'garment'),
      async () => {
        const { ClothView } = await import('../cloth/cloth-view');
        await compileFirstPrograms(this.device, 'cloth');
        this.cloth = new ClothView(this, run, redraw);
      },
    );
    load(
      'Dressing the model',
      () => worn().length > 0 || useView.getState().scene.mode.kind === 'tubes',
      async () => {
        const { AccessoryView } = await import('../accessories/accessory-view');
        await compileFirstPrograms(this.device, 'solids');
        this.accessories = new AccessoryView(run, redraw);
      },
    );
    load(
      'Making cards',
      () => useView.getState().scene.mode.kind === 'cards',
      async () => {
        const { createCardView } = await import('./card-view');
        await compileFirstPrograms(this.device, 'cards');
        this.showCards = createCardView(run, redraw);
      },
    );
    this.onFrame((seconds) => this.player?.advance(seconds));
  }

  attach(host: HTMLElement): () => void {
    const observer = new ResizeObserver(() => this.fitCanvas());
    host.append(this.canvas);
    observer.observe(this.canvas);
    return () => {
      observer.disconnect();
      this.canvas.remove();
    };
  }

  private fitCanvas(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    const most = this.device.software ? MAX_PIXELS.software : MAX_PIXELS.gpu;
    const ratio = Math.min(devicePixelRatio, 2, Math.sqrt(most / (clientWidth * clientHeight)));
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    this.loop?.resize(Math.round(clientWidth * ratio), Math.round(clientHeight * ratio));
  }

  private rehearse(): void {
    const { project } = useDocument.getState();
    if (project && this.loop && !this.model) this.recovery.guard(() => rehearse(this.device, project));
  }

  private show(model: PreparedModel): void {
    const fresh = model !== this.model;
    this.model = model;
    this.recovery.guard(() => {
      const { project, active } = useDocument.getState();
      if (!this.loop || !project || !active) return;
      this.mapViews.release();
      this.loop.scene?.dispose();
      this.loop.scene = new ProjectScene(this.device, model);
      this.loop.scene.allowWaiting(true);
      this.loop.scene.show(project, active.id, useView.getState().scene);
      this.loop.invalidate();
      requestAnimationFrame(() => (this.canvas.style.opacity = ''));
    });
    if (fresh) this.previewListeners.forEach((listener) => listener(model.preview));
  }

  /** Whether the scene lacks a part that is on its way, or that could not be made. */
  private isIncomplete(): boolean {
    const scene = this.loop?.scene;
    return (
      !scene ||
      !this.overlay.visible ||
      scene.wantsStrands ||
      scene.wantsFaceSheets ||
      Boolean(scene.strandWork) ||
      this.missingViews.some((is) => is())
    );
  }

  private publishState(): void {
    const current = this.model?.mesh === useDocument.getState().active?.mesh;
    const isLoading = useActivity.getState().tasks.length > 0 || this.isIncomplete();
    const ready = current && this.loop?.drawn && !isLoading;
    const wanted = { state: ready ? 'ready' : 'busy', refined: String(Boolean(ready && this.loop?.refined)) };
    for (const [name, value] of Object.entries(wanted)) {
      if (this.canvas.dataset[name] !== value) this.canvas.dataset[name] = value;
    }
  }

  private start(): void {
    // A new context may be on another GPU.
    this.device = new Device(this.device.renderer);
    this.loop = this.createLoop();
    this.fitCanvas();
    if (this.model) this.show(this.model);
  }

  private stop(): void {
    this.mapViews.release();
    this.loop?.dispose();
    this.loop = undefined;
    this.publishState();
  }

  /** Lends the scene to one picture at a time. */
  private lendScene(work: (scene: ProjectScene) => Promise<Blob>): Promise<Blob> {
    const result = this.pictures.then(async () => {
      const { loop } = this;
      if (!loop?.scene) throw new Error('There is nothing to render until the viewport shows the model.');
      loop.suspended = true;
      try {
        loop.scene.allowWaiting(false);
        this.update(loop.scene);
        return await work(loop.scene);
      } finally {
        loop.scene.mayWait = true;
        loop.suspended = false;
        loop.invalidate();
      }
    });
    this.pictures = result.catch(() => undefined);
    return result;
  }
}
