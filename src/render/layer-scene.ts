import { Matrix4, Vector3, type PerspectiveCamera, type WebGLRenderTarget } from 'three';
import { stageSpaceOf, type StageSpace } from '../core/base/stage-space';
import type { UpAxis } from '../core/base/up-axis';
import { scale, subtract, type Vec3 } from '../core/base/vec3';
import { DEFAULT_SCENE, type SceneSettings } from '../core/document/scene';
import { measureBounds } from '../core/geometry/mesh/bounds';
import type { Mesh } from '../core/geometry/mesh/mesh';
import type { SkinMotion } from '../core/geometry/rig/skin-motion';
import type { ShownAccessory } from '../core/sim/accessories/show-accessory';
import type { Device } from './device';
import { KeyShadow } from './key-shadow';
import { Owner, type Resource } from './owner';
import { LAYER_KINDS, type Quality, type RenderLayer } from './render-layer';
import { createSceneUniforms, setLights, upVector } from './uniforms';

/** The mesh's vertices in a pose. */
export interface PosedSkin extends SkinMotion {
  /** The point of mesh space that is shown at the middle of the stage. */
  readonly origin: Vec3;
  /** Where the pose has the rigid accessories, by id. */
  readonly accessories?: ReadonlyMap<string, ShownAccessory>;
}

/** Steps of an R2 sequence, which cover a pixel evenly however many are taken. */
const JITTER = [0.754878, 0.56984];

/** The half of a split view that these layers keep to. */
const HALVES: Partial<Record<RenderLayer['kind'], number>> = { 'strand-light': 0, strands: 0, cards: 1 };

/** A list of layers on one mesh, and what they share: the camera, the lights, the key light's shadow and the pose. */
export class LayerScene extends Owner {
  readonly space: StageSpace;
  /** The model's box in stage space runs from minus this to this. */
  readonly halfSize: Vec3;
  readonly shadow = this.own(new KeyShadow());
  readonly uniforms = { ...createSceneUniforms(), ...this.shadow.uniforms };
  /** Where the whole model is held. */
  readonly offset = new Vector3();
  layers: readonly RenderLayer[] = [];
  settings = DEFAULT_SCENE;
  up: UpAxis = 'y';
  /** Undefined at rest. */
  pose: PosedSkin | undefined;
  /** False while the skin shows a map, which nothing may cover and which must not be tone mapped. */
  isLit = true;
  /** Whether layers may go on showing what they had while slow work is done elsewhere. */
  mayWait = false;
  private readonly retired: Resource[] = [];

  constructor(
    readonly device: Device,
    readonly mesh: Mesh,
  ) {
    super();
    const bounds = measureBounds(mesh);
    this.space = stageSpaceOf(bounds);
    this.halfSize = scale(subtract(bounds.max, bounds.min), 0.5 / this.space.unit);
  }

  configure(settings: SceneSettings, up: UpAxis): void {
    [this.settings, this.up] = [settings, up];
    this.uniforms.uUp.value.copy(upVector(up));
    this.shadow.invalidate();
  }

  /** Puts a layer, whether or not it is new, after the others of its kind. It lives as long as the scene. */
  add<Layer extends RenderLayer>(layer: Layer): Layer {
    const rank = ({ kind }: RenderLayer): number => LAYER_KINDS.indexOf(kind);
    this.layers = [...this.layers.filter((each) => each !== layer), layer].sort((a, b) => rank(a) - rank(b));
    this.shadow.invalidate();
    return layer;
  }

  /** The scene's one layer of a class, which is added if need be. */
  layerOf<Layer extends RenderLayer>(Kind: new (scene: this) => Layer): Layer {
    return this.layers.find((layer): layer is Layer => layer instanceof Kind) ?? this.add(new Kind(this));
  }

  remove(layer: RenderLayer): void {
    this.layers = this.layers.filter((each) => each !== layer);
    this.retire(layer);
  }

  /** Frees something after the next frame, so that what replaces it finds its programs still compiled. */
  retire(resource: Resource): void {
    this.retired.push(resource);
    this.shadow.invalidate();
  }

  /** Draws into the target's viewport. */
  *draw(target: WebGLRenderTarget, camera: PerspectiveCamera, quality: Quality): Generator<void> {
    const { uniforms, device } = this;
    const { z: width, w: height } = target.viewport;
    const [x, y] = JITTER.map((step) => ((0.5 + (quality.sample ?? 0) * step) % 1) * 2 - 1);
    uniforms.uViewProjection.value
      .makeTranslation(x / width, y / height, 0)
      .multiply(this.projectionOf(camera));
    uniforms.uEye.value.copy(camera.position).sub(this.offset);
    uniforms.uFocalPixels.value = (camera.projectionMatrix.elements[5] * height) / 2;
    setLights(
      uniforms,
      this.settings,
      new Vector3().setFromMatrixColumn(camera.matrixWorld, 0),
      quality.sample,
    );

    const frame = { ...quality, target, isRelit: this.shadow.cast(device, uniforms, this.layers) };
    for (const layer of this.layers) layer.update?.(frame);
    device.clear(target);
    const drawn = this.layers.filter(({ kind }) => this.isLit || kind === 'ground' || kind === 'skin');
    const isSplit = this.settings.mode.kind === 'cards' && this.settings.cards.besideStrands;
    try {
      for (const pass of ['draw', 'blend'] as const)
        for (const layer of drawn) {
          const half = HALVES[layer.kind];
          target.scissorTest = isSplit && half !== undefined;
          target.scissor.set((half ?? 0) * (width >> 1), 0, width >> 1, height);
          yield* layer[pass]?.(frame) ?? [];
        }
    } finally {
      target.scissorTest = false;
    }
    for (const resource of this.retired.splice(0)) resource.dispose();
  }

  /** Fills the canvas's depth buffer, so that overlays can go behind the model. */
  drawDepth(camera: PerspectiveCamera): void {
    const projection = this.projectionOf(camera);
    for (const layer of this.layers) layer.cast?.({ kind: 'overlay', target: null, projection });
  }

  override dispose(): void {
    super.dispose();
    for (const resource of [...this.layers, ...this.retired.splice(0)]) resource.dispose();
    this.layers = [];
  }

  private projectionOf(camera: PerspectiveCamera): Matrix4 {
    camera.updateMatrixWorld();
    return new Matrix4()
      .makeTranslation(this.offset)
      .premultiply(camera.matrixWorldInverse)
      .premultiply(camera.projectionMatrix);
  }
}
