import {
  DoubleSide,
  Matrix4,
  Mesh,
  Object3D,
  Sphere,
  Vector3,
  Vector4,
  type Camera,
  type InstancedBufferGeometry,
  type OrthographicCamera,
  type PerspectiveCamera,
  type Scene,
  type ShaderMaterial,
  type WebGLRenderer,
} from 'three';
import { COARSE_BELOW, fullShadingOf, SHADOW_HEIGHT, SHELL_PROGRAMS, shellsFor } from '../render/defines';
import { Owner } from '../render/owner';
import type { GroomData } from './groom-data';
import { OffScreen } from './off-screen';
import { createHosted } from './programs';
import type { FurSettings } from './types';
import { SkinFollower } from './skin-follower';
import { SpringPasses } from './spring-passes';

/** A lock that is fewer pixels across than this shows nothing that the quick shading lacks. */
const DETAIL_ABOVE = 24;
/** How far the skin may be from its joints, in stage space. */
const SKIN_REACH = 0.6;
/** Where the eye of an orthographic camera is taken to be. */
const FAR_AWAY = 100;
/** The quick shading draws this share of the fins. */
const QUICK_FINS = 1 / 6;
const FINS_ABOVE = 4;

const offScreen = new OffScreen();
const [stageToView, viewToStage, viewport] = [new Matrix4(), new Matrix4(), new Vector4()];

/** One draw of a coat. Its space is stage space. */
class FurMesh extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  boundingSphere: Sphere | undefined;
  onPlaced: (() => void) | undefined;

  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    this.onPlaced?.();
  }

  override raycast(): void {}

  /** A copy of an animal is bald until it is given fur of its own. */
  override clone(): this {
    return new Object3D() as this;
  }
}

/** One groom on one animal. */
export class Coat extends Owner {
  /** In the order that they are drawn. They are all alike in depth, so three keeps an animal's together. */
  readonly meshes: FurMesh[] = [];
  private readonly follower: SkinFollower;
  private readonly springs: SpringPasses;
  private readonly worldToStage = new Matrix4();
  private readonly bounds = new Sphere(new Vector3(), 1);
  private readonly view = {
    uEye: { value: new Vector3() },
    uFocalPixels: { value: 1 },
    uLayers: { value: 1 },
    uQuick: { value: 0 },
    uClearance: { value: 0 },
    uPhase: { value: 0.5 },
    uSharpness: { value: 0.8 },
    uTrim: { value: 1 },
    uShared: { value: 1 },
    uHeight: { value: SHADOW_HEIGHT },
  };
  private movedIn = -1;
  private shells = 0;
  private fins = 0;
  private isCoarse = false;

  constructor(
    private readonly groom: GroomData,
    private readonly skins: readonly Mesh[],
    private readonly settings: FurSettings,
  ) {
    super();
    this.own(groom.use());
    this.follower = this.own(new SkinFollower(groom.pieces, skins));
    this.springs = this.own(new SpringPasses(groom, this.follower, this.view));
    const { uniforms } = this.springs;
    const { uQuick } = this.view;

    // It draws nothing itself. It comes before all else, since a phone pays dearly for leaving a half-drawn frame.
    const first = this.add(
      createHosted('shells/core', 'scene/depth', uniforms, { transparent: false }),
      () => 0,
    );
    first.renderOrder = -Number.MAX_SAFE_INTEGER;
    first.onPlaced = () => this.place(first);
    first.onBeforeRender = (renderer, scene, camera) => {
      this.prepare(renderer, camera, scene, first);
      groom.shells.instanceCount = 0;
    };
    const casting = { ...uniforms, uProjection: { value: first.modelViewMatrix } };
    const caster = this.own(
      createHosted('shells/hull', 'scene/depth', casting, {
        defines: { CASTER: 1 },
        fog: false,
        transparent: false,
        depthWrite: true,
      }),
    );
    first.customDepthMaterial = first.customDistanceMaterial = caster;
    first.onBeforeShadow = (renderer, _object, _camera, shadowCamera) => {
      this.prepare(renderer, shadowCamera, null, first);
      this.setRange(1, false);
      caster.uniformsNeedUpdate = true;
    };

    this.add(createHosted('runtime/floor', 'runtime/floor', uniforms), () => 1);
    this.add(
      createHosted('shells/core', 'scene/depth', uniforms, { colorWrite: false, depthWrite: true }),
      () => 1,
    );
    const full = SHELL_PROGRAMS[fullShadingOf(groom.read.look)];
    for (const [i, { fragment, defines }] of [full, SHELL_PROGRAMS.quick].entries()) {
      const material = createHosted('shells/shell', fragment, uniforms, {
        defines: { ...defines, HIDES_ITSELF: 1 },
      });
      this.add(material, () => (uQuick.value === i ? this.shells : 0));
    }
    const defines = { HIDES_ITSELF: 1 };
    const fins = this.add(
      createHosted('shells/fin', 'shells/fin', uniforms, { defines, side: DoubleSide }),
      () => 0,
    );
    fins.geometry = groom.fins;
    fins.onBeforeRender = () => void (groom.fins.instanceCount = this.fins);
  }

  advance(seconds: number): void {
    this.springs.advance(seconds);
  }

  override dispose(): void {
    for (const mesh of this.meshes) mesh.removeFromParent();
    super.dispose();
  }

  private add(material: ShaderMaterial, countInstances: () => number): FurMesh {
    const { shells, read } = this.groom;
    const mesh = new FurMesh(shells, this.own(material));
    mesh.name = read.name;
    mesh.matrixAutoUpdate = false;
    mesh.matrix.copy(read.matrix);
    mesh.matrixWorldNeedsUpdate = true;
    mesh.boundingSphere = this.bounds;
    mesh.onBeforeRender = () =>
      this.setRange(countInstances(), this.isCoarse && material.name !== 'runtime/floor');
    this.meshes.push(mesh);
    return mesh;
  }

  private setRange(instances: number, isCoarse: boolean): void {
    const { shells, read } = this.groom;
    shells.instanceCount = instances;
    if (isCoarse) shells.setDrawRange(read.fine.length, read.coarse.length);
    else shells.setDrawRange(0, read.fine.length);
  }

  /** Fur is culled, layered and shadowed as its skin is. The skeleton comes before it in the scene, so is up to date. */
  private place(first: FurMesh): void {
    const skin = this.skins[0];
    this.follower.locate(this.worldToStage.copy(first.matrixWorld).invert(), this.bounds);
    this.bounds.radius += SKIN_REACH + this.groom.read.maxLength;
    for (let i = 0; i < this.meshes.length; i++) {
      const mesh = this.meshes[i];
      mesh.layers.mask = skin.layers.mask;
      mesh.castShadow = mesh === first && skin.castShadow;
      mesh.receiveShadow = mesh === first && skin.receiveShadow;
    }
  }

  private prepare(renderer: WebGLRenderer, camera: Camera, scene: Scene | null, mesh: FurMesh): void {
    const isMoved = this.movedIn === renderer.info.render.frame;
    if (isMoved && !scene) return;
    if (scene) this.chooseDetail(renderer, camera, mesh.matrixWorld);
    offScreen.begin(renderer, camera, scene);
    if (!isMoved) this.springs.move(offScreen, mesh.matrixWorld, this.worldToStage, this.settings);
    if (scene) this.springs.show(offScreen, mesh, stageToView);
    offScreen.end();
    this.movedIn = renderer.info.render.frame;
  }

  private chooseDetail(renderer: WebGLRenderer, camera: Camera, stageToWorld: Matrix4): void {
    const { view, groom, settings } = this;
    const { center } = this.bounds;
    const size = stageToWorld.getMaxScaleOnAxis();
    const own = (camera as PerspectiveCamera).viewport ?? renderer.getRenderTarget()?.viewport;
    const height = own ? own.w : renderer.getViewport(viewport).w * renderer.getPixelRatio();
    let focal = (Math.abs(camera.projectionMatrix.elements[5]) * height) / 2;
    viewToStage.copy(stageToView.multiplyMatrices(camera.matrixWorldInverse, stageToWorld)).invert();
    const eye = view.uEye.value.setFromMatrixPosition(viewToStage);
    if ((camera as OrthographicCamera).isOrthographicCamera) {
      eye.setFromMatrixColumn(viewToStage, 2).setLength(FAR_AWAY).add(center);
      focal *= size * FAR_AWAY;
    }
    const range = eye.distanceTo(center);
    const pixels = focal / Math.max(range, 0.01);
    const isQuick = pixels * groom.lockSize * settings.detail < DETAIL_ABOVE;
    view.uFocalPixels.value = focal;
    view.uQuick.value = isQuick ? 1 : 0;
    view.uLayers.value = Math.max(1, settings.layers);
    view.uClearance.value = groom.read.clearance * size;
    // As pose.frag.glsl does for each spring, here for the longest hair at the nearest that it can be.
    const deepest = (groom.read.maxLength * focal) / Math.max(range - 0.5, 0.01);
    this.shells = shellsFor(Math.min(view.uLayers.value, Math.max(3, deepest)), !isQuick);
    // Cards soften the outline, which a coat of a few pixels does not need.
    this.fins = deepest < FINS_ABOVE ? 0 : Math.ceil(groom.finBatches * (isQuick ? QUICK_FINS : 1));
    this.isCoarse = isQuick && groom.edge * pixels < COARSE_BELOW;
  }
}
