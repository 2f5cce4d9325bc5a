import {
  CustomBlending,
  Matrix4,
  OrthographicCamera,
  SrcColorFactor,
  UnsignedShortType,
  Vector3,
  ZeroFactor,
  type RawShaderMaterial,
  type WebGLRenderTarget,
} from 'three';
import { sumOf } from '../../core/base/collections';
import { clamp } from '../../core/base/scalar';
import type { LayerScene } from '../layer-scene';
import '../more-shaders';
import { Owner } from '../owner';
import { createProgram } from '../program';
import type { Frame, RenderLayer } from '../render-layer';
import type { ShellLayer } from '../shells/shell-layer';
import { createDepthMap } from '../textures';
import { createPointUniforms, POINT_DEFINES, type GrownStrands, type PointPrograms } from './grown-strands';

export interface LitStrands extends RenderLayer {
  readonly strands: readonly GrownStrands[];
  readonly shells?: ShellLayer;
}

const LAMP_SIZE = 512;
const SKY = { size: 256, across: 4, above: 10 };
const SKY_VIEWS = SKY.across ** 2;
/** The lamps' radius, in radians. Averaged frames sample it, which softens the shadows. */
const LAMP_RADIUS = 0.11;
const GOLDEN_ANGLE = 2.399963;
/** Points that a slow device measures between two pauses. */
const MEASURED_AT_ONCE = 200_000;

const MULTIPLIED = {
  blending: CustomBlending,
  blendSrc: ZeroFactor,
  blendDst: SrcColorFactor,
  depthTest: true,
  polygonOffset: true,
  polygonOffsetUnits: -8,
};

/**
 * The shadows that a scene's strands and surfaces cast on each other: from the lamps in each frame, and from the
 * sky once. What it draws is their shade on the skin and shells.
 */
export class StrandLight extends Owner implements RenderLayer {
  readonly kind = 'strand-light';
  private readonly lampMap = this.own(createDepthMap(LAMP_SIZE * 2, LAMP_SIZE, UnsignedShortType));
  private readonly skyMap = this.own(
    createDepthMap(SKY.size * SKY.across, SKY.size * SKY.across, UnsignedShortType),
  );
  readonly uniforms = {
    uLampMap: { value: this.lampMap.depthTexture },
    uLamps: { value: [new Matrix4(), new Matrix4()] },
    uHairGap: { value: 1 },
    uLampTexel: { value: [1 / LAMP_SIZE, 1] },
    uSkyMap: { value: this.skyMap.depthTexture },
    uSkyViews: { value: Array.from({ length: SKY_VIEWS }, () => new Matrix4()) },
    uDitherShift: { value: 0 },
  };
  /** This frame's budget of segments, shared out among all strands. */
  segmentsEach = 1;
  private readonly programs: { readonly openness: PointPrograms; readonly shade: RawShaderMaterial };
  private readonly projection = new Matrix4();
  private readonly lamp = new OrthographicCamera();
  private change: 'regrown' | 'moved' | undefined = 'regrown';

  constructor(private readonly scene: LayerScene) {
    super();
    const defines = { SKY_VIEWS, SKY_ABOVE: SKY.above };
    const uniforms = {
      ...scene.uniforms,
      ...this.uniforms,
      ...createPointUniforms(),
      uMeasured: { value: 0 },
    };
    this.programs = {
      openness: POINT_DEFINES.map((points) =>
        this.own(
          createProgram('screen/cover', 'strands/openness', uniforms, { defines: { ...defines, ...points } }),
        ),
      ),
      shade: this.own(
        createProgram('strands/skin-shade', 'strands/skin-shade', uniforms, { ...MULTIPLIED, defines }),
      ),
    };
    // A shadow sampler may not be bound to a texture that has never been drawn into.
    scene.device.clear(this.skyMap);
  }

  get firstPrograms(): RawShaderMaterial[] {
    return [...this.programs.openness, this.programs.shade];
  }

  /** The light from the sky must be measured again. Strands that only moved keep theirs until the view is still. */
  invalidate(change: 'regrown' | 'moved'): void {
    if (this.change !== 'regrown') this.change = change;
  }

  *draw({ target, sample, layers }: Frame): Generator<void> {
    const { device } = this.scene;
    const lit = this.scene.layers.filter((layer): layer is LitStrands => layer.kind === 'strands');
    const all = lit.flatMap(({ strands }) => strands);
    if (all.length === 0) return;
    const budget = device.software ? (sample === null ? layers * 5000 : layers * 25_000) : layers ** 2 * 8000;
    this.segmentsEach = budget / all.reduce((sum, { slots }) => sum + slots, 0);
    if (sample === null ? this.change === 'regrown' && !device.software : this.change) {
      for (const pause of this.measureSky(all, budget / 8)) if (device.software) yield pause;
      this.change = undefined;
    }
    this.castLamps(all, sample, budget / 3);
    this.uniforms.uDitherShift.value = ((sample ?? 0) * 0.618034) % 1;

    const shells = lit.find(({ strands }) => strands.length > 0)?.shells;
    if (!shells) return;
    const { shade } = this.programs;
    const { uDeformation, uGrowth, uVisibility, uTipMap } = shells.uniforms;
    Object.assign(shade.uniforms, { uDeformation, uGrowth, uVisibility, uTipMap });
    shade.uniforms.uMeasured.value = Number(all.every(({ measured }) => measured));
    device.draw(target, shade, shells.surface.geometry);
  }

  /** `budget` is the most segments that a map draws. */
  private castLamps(all: readonly GrownStrands[], sample: number | null, budget: number): void {
    const { uKeyDirection, uRimDirection, uUp } = this.scene.uniforms;
    this.scene.device.clear(this.lampMap);
    [uKeyDirection.value, uRimDirection.value].forEach((toward, lamp) => {
      const aside = toward
        .clone()
        .cross(uUp.value)
        .normalize()
        .applyAxisAngle(toward, (sample ?? 0) * GOLDEN_ANGLE);
      const spread = sample === null ? 0 : LAMP_RADIUS * Math.sqrt((0.3 + sample * 0.414214) % 1);
      this.lampMap.viewport.set(lamp * LAMP_SIZE, 0, LAMP_SIZE, LAMP_SIZE);
      const direction = toward.clone().addScaledVector(aside, spread).normalize();
      const texel = this.castFrom(this.lampMap, all, direction, (sample ?? 0) * 2 + lamp, budget);
      this.lookUp(this.lampMap, 0, this.uniforms.uLamps.value[lamp]);
      if (lamp > 0) return;
      this.uniforms.uLampTexel.value[1] = texel / (this.lamp.far - this.lamp.near);
      this.uniforms.uHairGap.value = clamp(1 / (sumOf(all, ({ thickness }) => thickness) * texel), 0.3, 4);
    });
  }

  /** Measures how open each point is to the sky. It pauses often, and may be abandoned. */
  private *measureSky(all: readonly GrownStrands[], budget: number): Generator<void> {
    const { skyMap } = this;
    const { device } = this.scene;
    const up = this.scene.uniforms.uUp.value;
    device.clear(skyMap);
    for (let view = 0; view < SKY_VIEWS; view++) {
      const height =
        view < SKY.above ? (view + 0.5) / SKY.above : -(view - SKY.above + 0.5) / (SKY_VIEWS - SKY.above);
      const direction = new Vector3(Math.sqrt(1 - height * height), 0, 0)
        .applyAxisAngle(up, view * GOLDEN_ANGLE)
        .addScaledVector(up, height);
      skyMap.viewport.set(view % SKY.across, Math.floor(view / SKY.across), 1, 1).multiplyScalar(SKY.size);
      const texel = this.castFrom(skyMap, all, direction, view, budget);
      this.lookUp(skyMap, texel * 1.1, this.uniforms.uSkyViews.value[view]);
      if (view % 4 === 3) yield;
    }
    for (const strands of all) {
      const { openness } = strands;
      const rows = Math.ceil(MEASURED_AT_ONCE / openness.width);
      for (let row = 0; row < openness.height; row += rows) {
        const program = this.programs.openness[Number(Boolean(strands.points))];
        for (const [name, value] of Object.entries(strands.values)) program.uniforms[name].value = value;
        openness.viewport.set(0, row, openness.width, rows);
        device.draw(openness, program);
        yield;
      }
      strands.measured = true;
    }
  }

  /** Draws into the map's viewport, and returns the width of a texel there. */
  private castFrom(
    map: WebGLRenderTarget,
    all: readonly GrownStrands[],
    toward: Vector3,
    turn: number,
    budget: number,
  ): number {
    const { lamp, projection } = this;
    const longest = Math.max(0, ...all.map(({ set }) => set.size.length));
    const margin = Math.min(longest, 0.1 + longest * 0.4) + 0.04;
    lamp.position.copy(toward);
    lamp.up.copy(this.scene.uniforms.uUp.value);
    lamp.lookAt(0, 0, 0);
    lamp.updateMatrixWorld();
    const [x, y, z] = [0, 1, 2].map((column) => {
      const axis = new Vector3().setFromMatrixColumn(lamp.matrixWorld, column).toArray();
      return (
        Math.min(
          0.5,
          this.scene.halfSize.reduce((sum, half, k) => sum + half * Math.abs(axis[k]), 0),
        ) + margin
      );
    });
    Object.assign(lamp, {
      left: -x,
      right: x,
      bottom: -y,
      top: y,
      near: 0.5 - z,
      far: 1.5 + z,
    }).updateProjectionMatrix();
    projection.multiplyMatrices(lamp.projectionMatrix, lamp.matrixWorldInverse);
    const texel = (x + y) / map.viewport.z;
    for (const layer of this.scene.layers)
      layer.cast?.({ kind: 'strands', target: map, projection, texel, turn, budget });
    return texel;
  }

  /** Sets `into` to go from stage space to the viewport that was just cast, `bias` nearer the light. */
  private lookUp({ viewport, width, height }: WebGLRenderTarget, bias: number, into: Matrix4): void {
    into
      .makeScale(viewport.z / width / 2, viewport.w / height / 2, 0.5)
      .setPosition(
        (viewport.x + viewport.z / 2) / width,
        (viewport.y + viewport.w / 2) / height,
        0.5 - bias / (this.lamp.far - this.lamp.near),
      )
      .multiply(this.projection);
  }
}
