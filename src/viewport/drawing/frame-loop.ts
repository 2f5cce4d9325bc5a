import { Matrix4 } from 'three';
import { shallow } from 'zustand/vanilla/shallow';
import { lightingOf, showsHair } from '../../core/document/scene';
import type { Device } from '../../render/device';
import { FrameAccumulator, type FrameSettings } from '../../render/frame-accumulator';
import type { ProjectScene } from '../../render/project-scene';
import { useActivity } from '../../state/activity';
import { useView } from '../../state/view';
import type { Stage } from '../stage';
import { Animator } from './animator';
import { fitClipping } from './framing';
import { QualityGovernor } from './quality';

/** The view counts as still this many milliseconds after its last change. */
const CALM = 120;
/** The most time that one frame simulates, in seconds. */
const LONGEST_STEP = 0.25;
/** A frame's least share in the mean while the breeze blows: more would flicker, less would smear. */
const BREEZE_WEIGHT = 0.28;

const PACES = {
  gpu: { level: 7, budget: 33, inFlight: 2, drawn: 1, samples: 32 },
  software: { level: 2, budget: 110, inFlight: 1, drawn: 2, samples: 14 },
};

export interface FrameHooks {
  /** Before anything is drawn. */
  start(seconds: number): void;
  /** Brings the scene up to date with the stores. Returns whether it gave the skin a new pose. */
  update(scene: ProjectScene): boolean;
  /** Whenever `drawn` or `refined` may have changed. */
  progressed(): void;
  /** The picture is wrong or missing. */
  failed(error: unknown): void;
}

/**
 * Decides what each frame draws. While anything changes it draws lone frames, as good as time allows; once the
 * view is still it averages jittered frames into a clean picture; then it draws the breeze until that dies down, and then nothing.
 */
export class FrameLoop {
  scene: ProjectScene | undefined;
  /** Set while something else, such as a picture, is using the scene. */
  suspended = false;
  private readonly frames: FrameAccumulator;
  private readonly pace: (typeof PACES)['gpu'];
  private readonly governor: QualityGovernor;
  private readonly animator = new Animator();
  private readonly seenCamera = new Matrix4();
  private stale = true;
  private overlayStale = true;
  private changedAt = 0;
  /** Averaged frames since the last change. */
  private samples = 0;
  private underway: Generator<void> | undefined;
  private latest: Pick<FrameSettings, 'layers' | 'resolution'> | null = null;
  private size: readonly [number, number] | undefined;
  private nextSize: readonly [number, number] | undefined;
  private restUntil = 0;
  /** Whether the driver has been asked for its errors since the last change. */
  private isChecked = false;
  private wasBreezy = false;
  private inFlight = 0;
  private scheduled = false;
  private stopped = false;
  private tickedAt = 0;
  private movedAt = 0;

  constructor(
    readonly device: Device,
    private readonly stage: Stage,
    private readonly hooks: FrameHooks,
  ) {
    this.frames = new FrameAccumulator(device);
    this.pace = device.software ? PACES.software : PACES.gpu;
    this.governor = new QualityGovernor(this.pace.level, this.pace.budget);
  }

  /** Whether the current project is on screen at full quality. */
  get drawn(): boolean {
    return Boolean(this.scene) && !this.stale && this.isChecked && this.hasSamples(this.pace.drawn);
  }

  get refined(): boolean {
    return this.drawn && this.hasSamples(this.pace.samples);
  }

  /** A resized canvas is black until it is drawn, so the old picture is stretched until the next frame. */
  resize(width: number, height: number): void {
    if (shallow(this.size, [width, height])) return this.refresh();
    this.nextSize = this.size = [width, height];
    this.invalidate();
  }

  /** The fur must be drawn again. */
  invalidate(): void {
    this.stale = true;
    this.hooks.progressed();
    this.stir();
  }

  /** Call it on any input. A page that nobody can see has no breeze. */
  stir(): void {
    if (document.hidden) this.animator.rest();
    else this.animator.stir();
    this.wake();
  }

  /** The overlay must be drawn again; the fur too, if the camera or the model turns out to have moved. */
  refresh(): void {
    this.overlayStale = true;
    this.wake();
  }

  dispose(): void {
    this.stopped = true;
    this.frames.dispose();
    this.scene?.dispose();
  }

  private wake(): void {
    if (this.scheduled || this.stopped) return;
    this.scheduled = true;
    requestAnimationFrame(() => {
      this.scheduled = false;
      if (!this.scene || this.suspended || this.stopped || this.inFlight >= this.pace.inFlight) return;
      this.tick(this.scene).catch((error) => this.stopped || this.hooks.failed(error));
    });
  }

  private hasSamples(count: number): boolean {
    return this.samples >= count || !useView.getState().refine;
  }

  private async tick(scene: ProjectScene): Promise<void> {
    const now = performance.now();
    const { camera } = this.stage;
    this.hooks.start(Math.min((now - this.tickedAt) / 1000, LONGEST_STEP));
    this.tickedAt = now;
    this.noticeMoves(scene);
    if (this.nextSize) {
      this.device.renderer.setSize(...this.nextSize, false);
      this.frames.resize(...this.nextSize);
      this.nextSize = undefined;
    }

    const view = useView.getState();
    const isMoving = this.animator.isMoving(view);
    // The breeze leaves a mean of only its last few frames, which is then refined like any other.
    if (this.wasBreezy && !isMoving) this.samples = Math.min(this.samples, Math.floor(1 / BREEZE_WEIGHT));
    const isChange = this.stale;
    const lone = isChange || this.animator.handled || (!view.refine && isMoving);
    const breezy = (this.wasBreezy = isMoving && (this.refined || !this.device.software));
    let isNew = false;
    let timed = false;
    if (lone) {
      this.takeLoneFrame(scene, now);
      isNew = timed = true;
    } else if (!scene.options.isSketch && (this.underway || !this.refined || breezy)) {
      if (now < Math.max(this.restUntil, this.changedAt + CALM) && !this.overlayStale) return this.wake();
      if (now >= this.restUntil && now >= this.changedAt + CALM) {
        isNew = this.takeAveragedStep(scene, now, breezy);
        timed = !this.device.software && this.governor.level.resolution === 1;
      }
    } else if (!this.overlayStale && this.isChecked) {
      return;
    }

    if (isNew || this.overlayStale) {
      this.overlayStale = false;
      this.device.clear(null);
      this.frames.show(null, lightingOf(view.scene).backdrop);
      scene.drawDepth(camera);
      this.device.renderer.render(this.stage.overlay, camera);
    }
    this.inFlight++;
    const isIdle = await this.device.finished();
    this.inFlight--;
    if (this.stopped) return;
    const cost = performance.now() - now;
    this.report();
    if (timed && !view.quality) this.governor.record(cost);
    // Asking stalls the page behind any work in the queue, so it waits for a gap, unless frames never leave one.
    const isOverdue = this.inFlight > 0 && !this.isChecked && !isChange;
    // The second wait lets the browser put the frame on the screen, which goes through the same queue.
    if (isOverdue || (isIdle && !this.stale && (await this.device.finished()))) {
      if (this.stopped) return;
      this.device.check();
      this.isChecked = true;
    }
    // A CPU that only has the breeze to draw leaves most of its time to the rest of the machine.
    this.restUntil = this.device.software && this.refined ? performance.now() + cost * 2 : 0;
    this.hooks.progressed();
    this.wake();
  }

  private noticeMoves(scene: ProjectScene): void {
    const { camera, modelOffset, pointerForce } = this.stage;
    fitClipping(camera);
    const seen = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
    if (!seen.equals(this.seenCamera)) this.stale = true;
    this.seenCamera.copy(seen);
    if (pointerForce || !modelOffset.equals(scene.offset)) this.animator.touch();
    scene.offset.copy(modelOffset);
  }

  private advance(scene: ProjectScene, now: number, longest: number): void {
    const view = useView.getState();
    const seconds = Math.min((now - this.movedAt) / 1000, longest);
    this.movedAt = now;
    if (this.animator.isMoving(view)) this.animator.advance(scene, seconds, view, this.stage.pointerForce);
  }

  private takeLoneFrame(scene: ProjectScene, now: number): void {
    const { quality } = useView.getState();
    if (this.hooks.update(scene)) this.animator.touch();
    this.advance(scene, now, LONGEST_STEP);
    const level = quality ? { ...quality, detail: !this.device.software } : this.governor.level;
    const resolution = showsHair(scene.settings.mode) ? level.resolution : 1;
    this.frames.add(scene, this.stage.camera, { ...level, resolution, sample: null, weight: 1 });
    this.latest = { layers: level.layers, resolution };
    if (this.stale) this.isChecked = false;
    this.stale = false;
    this.underway = undefined;
    this.samples = 0;
    this.changedAt = now;
  }

  /** Returns whether it finished a frame. */
  private takeAveragedStep(scene: ProjectScene, now: number, breezy: boolean): boolean {
    if (!this.underway) {
      if (breezy) this.advance(scene, now, this.device.software ? 0.1 : LONGEST_STEP);
      const layers = useView.getState().quality?.layers ?? Math.max(16, this.governor.level.layers);
      const weight = Math.max(
        1 / (this.samples + 1),
        breezy ? BREEZE_WEIGHT * (this.device.software ? 0.5 : 1) : 0,
      );
      const settings = { layers, detail: true, resolution: 1, sample: this.samples % 1024, weight };
      this.underway = this.frames.addInSteps(scene, this.stage.camera, settings);
      this.latest = { layers, resolution: 1 };
    }
    if (!this.underway.next().done) return false;
    this.underway = undefined;
    this.samples++;
    return true;
  }

  /** Called once a frame is on screen, since other work waits for the first. */
  private report(): void {
    if (!shallow(useActivity.getState().frame, this.latest)) useActivity.setState({ frame: this.latest });
  }
}
