import {
  BufferAttribute,
  DoubleSide,
  FrontSide,
  Vector3,
  Vector4,
  type InstancedBufferGeometry,
  type RawShaderMaterial,
} from 'three';
import { shallow } from 'zustand/vanilla/shallow';
import { parseColor } from '../../core/base/color';
import { toStage } from '../../core/base/stage-space';
import { ORIGIN } from '../../core/base/vec3';
import { WHISKER_COLOR } from '../../core/document/bands';
import type { GroomedModel } from '../../core/document/groomed-model';
import type { EngineLimits, ViewMode } from '../../core/document/scene';
import { whiskersOf } from '../../core/document/whiskers';
import { compileField } from '../../core/field/compile';
import type { Sheet } from '../../core/field/sheet';
import { COARSE_BELOW, fullShadingOf, SHADOW_HEIGHT, SHELL_PROGRAMS, shellsFor } from '../defines';
import { Owner } from '../owner';
import { BLENDED, createProgram, DEPTH_ONLY, type Uniforms } from '../program';
import type { DepthPass, Frame, Quality, RenderLayer } from '../render-layer';
import { createLookUniforms, setLook } from '../uniforms';
import { Fins } from './fins';
import { FurMaps } from './fur-maps';
import { createShellGeometry } from './geometry';
import { HairTextures } from './hair-textures';
import { Motion } from './motion';
import type { ShellSurface } from './shell-surface';
import { SpringCurves } from './spring-curves';
import { SpringPose } from './spring-pose';
import { WhiskerRibbons } from './whisker-ribbons';

/** The points that the field is read at. They differ with the bake mode. */
export type Sheets = Record<'atlas' | 'springs', Sheet>;

export interface ShellView {
  /**
   * What shows the groom's hair. Under strands the shells are an undercoat, and under tubes they only darken the
   * skin. With `bare` they light a skin that has no hair, and with `hidden` only the maps are kept.
   */
  readonly style: ViewMode['kind'] | 'bare' | 'hidden';
  readonly engine?: EngineLimits | null;
  /** Whether the project has other grooms. */
  readonly isShared?: boolean;
}

/** The undercoat's share of the groom's length, and the most that it may be in stage space. */
const UNDERCOAT = { share: 0.45, longest: 0.025 };
const LONGEST_UNDER_TUBES = 0.01;

/**
 * One groom as offset surfaces, with fins that carry their hairs over the outline. An edit bakes the field and
 * shapes the springs' curves (`show`); `motion` swings them; each frame poses and lights them, then draws.
 */
export class ShellLayer extends Owner implements RenderLayer {
  readonly kind = 'shells';
  readonly furMaps: FurMaps;
  readonly motion: Motion;
  /** All that the shells are drawn with, and the skin under them. */
  readonly uniforms: Uniforms;
  private readonly look = createLookUniforms();
  private readonly hair: HairTextures;
  private readonly curves: SpringCurves;
  private readonly pose: SpringPose;
  private readonly fins: Fins;
  private readonly whiskers: WhiskerRibbons;
  private readonly shells: Record<'fine' | 'coarse', InstancedBufferGeometry>;
  private readonly programs: Record<
    'hull' | 'core' | 'quick' | 'detail' | 'banded' | 'fins' | 'whiskers',
    RawShaderMaterial
  >;
  private readonly values = {
    uGravity: { value: new Vector3() },
    uFullLength: { value: 1 },
    uCovered: { value: 1 },
    uShared: { value: 0 },
    uLevels: { value: 1 },
    uTrim: { value: 1 },
    uEngine: { value: new Vector4(0, 0, 0, 0) },
    uEyes: { value: [new Vector4(), new Vector4()] },
    uWhiskerColor: { value: new Vector3() },
    uLayers: { value: 1 },
    uQuick: { value: 0 },
    uFirstShell: { value: 0 },
    uPhase: { value: 0.5 },
    uDitherShift: { value: 0 },
    uSharpness: { value: 1 },
  };
  private hasUndercoat = true;
  private fullShading: 'detail' | 'banded' = 'detail';
  private style: ShellView['style'] = 'fur';
  private shown: readonly unknown[] = [];

  constructor(
    readonly surface: ShellSurface,
    readonly sheets: Sheets = surface.preview,
  ) {
    super();
    const { scene, geometry, preview } = surface;
    const { device } = scene;
    const shared = { ...scene.uniforms, ...surface.uniforms, ...this.look, ...this.values };
    this.hair = this.own(new HairTextures());
    this.furMaps = this.own(new FurMaps(device, sheets.atlas, surface.createMaps(sheets.atlas), shared));
    this.curves = this.own(new SpringCurves(surface, sheets.springs, shared));
    const shaped = { ...shared, ...this.curves.uniforms };
    this.motion = this.own(new Motion(surface, shaped));
    const swung = { ...shaped, uSway: this.motion.sway };
    this.pose = this.own(new SpringPose(device, sheets.springs, swung));
    this.uniforms = { ...swung, ...this.pose.uniforms, ...this.hair.uniforms, ...this.furMaps.uniforms };
    this.fins = this.own(new Fins(preview, surface.pose));
    this.whiskers = this.own(new WhiskerRibbons(preview));
    this.shells = {
      fine: this.own(createShellGeometry(geometry)),
      coarse: this.own(
        createShellGeometry(geometry, new BufferAttribute(preview.shellMesh.coarseTriangles, 1)),
      ),
    };

    const uniforms = {
      ...this.uniforms,
      uFins: { value: this.fins.table },
      uMapSize: { value: sheets.atlas.width },
      uProjection: scene.uniforms.uShadowProjection,
      uHeight: { value: SHADOW_HEIGHT },
    };
    const shell = ({ fragment, defines }: (typeof SHELL_PROGRAMS)['quick' | 'detail']): RawShaderMaterial =>
      this.own(createProgram('shells/shell', fragment, uniforms, { ...BLENDED, defines }));
    this.programs = {
      hull: this.own(createProgram('shells/hull', 'scene/depth', uniforms, DEPTH_ONLY)),
      core: this.own(
        createProgram('shells/core', 'scene/depth', uniforms, { ...DEPTH_ONLY, side: FrontSide }),
      ),
      quick: shell(SHELL_PROGRAMS.quick),
      detail: shell(SHELL_PROGRAMS.detail),
      banded: shell(SHELL_PROGRAMS.banded),
      fins: this.own(createProgram('shells/fin', 'shells/fin', uniforms, { ...BLENDED, side: DoubleSide })),
      whiskers: this.own(
        createProgram('shells/whisker', 'shells/whisker', uniforms, { ...BLENDED, side: DoubleSide }),
      ),
    };
  }

  show(
    { groom, images }: Pick<GroomedModel, 'groom' | 'images'>,
    { style, engine, isShared = false }: ShellView,
  ): void {
    const { scene } = this.surface;
    const gravity = engine || style === 'strands' ? 0 : scene.settings.gravity;
    const shown = [groom, images, style, engine, isShared, gravity, scene.up];
    if (shallow(shown, this.shown)) return;
    [this.shown, this.style] = [shown, style];
    const { look, values } = this;
    setLook(look, groom, scene.space.unit);
    this.fullShading = fullShadingOf(groom.look);
    // The skin is as hidden under strands and tubes as under shells, though those are then cut short.
    const full = (values.uFullLength.value = look.uMaxLength.value);
    if (style === 'strands') look.uMaxLength.value = Math.min(full * UNDERCOAT.share, UNDERCOAT.longest);
    if (style === 'tubes') look.uMaxLength.value = Math.min(full, LONGEST_UNDER_TUBES);
    if (style === 'bare' || style === 'skin' || style === 'cards') look.uMaxLength.value = 1e-6;
    values.uShared.value = Number(isShared);
    values.uCovered.value = Number(style === 'fur' || style === 'strands' || style === 'tubes');
    values.uGravity.value.copy(scene.uniforms.uUp.value).multiplyScalar(-gravity);
    values.uLevels.value = engine ? 255 : 65535;
    values.uTrim.value = engine?.perVertex ? 0 : 1;
    values.uEngine.value.set(
      Number(Boolean(engine)),
      Number(engine?.attributes.includes('rootColor') === false),
      Number(engine?.densityAsLength ?? false),
      1 - (engine?.steepest ?? 1),
    );
    (['leftEye', 'rightEye'] as const).forEach((id, i) => {
      const { center = ORIGIN, radius = 0 } = groom.anatomy?.landmarks[id] ?? {};
      values.uEyes.value[i].set(...toStage(scene.space, center), radius / scene.space.unit);
    });
    values.uWhiskerColor.value.set(...parseColor(groom.look.whiskerColor ?? WHISKER_COLOR));
    this.whiskers.show(style === 'fur' && !engine ? whiskersOf(groom) : []);
    this.hair.update(groom.look);

    const field = compileField(groom, scene.mesh.parts, images);
    this.furMaps.update(field, groom.look.modelColor, engine);
    this.curves.maps.update(field);
    this.reshape();
  }

  /** Under strands: how much of the skin they hide, from 0 to 1, and whether shells are drawn between the two. */
  underlie(cover: number, hasUndercoat: boolean): void {
    this.values.uCovered.value = cover;
    this.hasUndercoat = hasUndercoat;
  }

  /** Call it when the surface has been pressed. */
  reshape(): void {
    this.curves.shape();
    this.surface.scene.shadow.invalidate();
  }

  cast({ kind, target }: DepthPass): void {
    if (kind === 'key' && this.style !== 'hidden')
      this.surface.scene.device.draw(target, this.programs.hull, this.surface.geometry);
  }

  update(frame: Frame): void {
    if (this.style === 'hidden') return;
    const { layers, detail } = this.qualityIn(frame);
    this.values.uLayers.value = layers;
    this.values.uQuick.value = Number(!detail);
    this.pose.update(frame.isRelit);
  }

  *draw(frame: Frame): Generator<void> {
    if (this.style !== 'fur' && !(this.style === 'strands' && this.hasUndercoat)) return;
    const { values, programs } = this;
    const { scene, geometry, preview } = this.surface;
    const { device } = scene;
    const { target, sample } = frame;
    const { layers, detail } = this.qualityIn(frame);
    // The steps add up to the golden ratio, which spreads any run of a pixel's depths evenly.
    values.uPhase.value = (0.5 + (sample ?? 0) * 0.414214) % 1;
    values.uDitherShift.value = ((sample ?? 0) * 0.20382) % 1;
    values.uSharpness.value = sample === null ? 0.8 : 0.45;
    device.draw(target, programs.core, geometry);
    const { uFocalPixels, uEye, uViewProjection } = scene.uniforms;
    const edgePixels = (preview.edge * uFocalPixels.value) / uEye.value.length();
    const shells = this.shells[!detail && edgePixels < COARSE_BELOW ? 'coarse' : 'fine'];
    const count = shellsFor(layers, detail);
    const batch = device.software && sample !== null ? 2 : count;
    for (let first = 0; first < count; first += batch) {
      if (first > 0) yield;
      values.uFirstShell.value = first;
      shells.instanceCount = Math.min(batch, count - first);
      device.draw(target, programs[detail ? this.fullShading : 'quick'], shells);
    }
    this.fins.choose(uEye.value, uViewProjection.value, this.look.uMaxLength.value, detail ? 1 : 1 / 6);
    device.draw(target, programs.fins, this.fins.geometry);
    if (this.whiskers.shown.length > 0) device.draw(target, programs.whiskers, this.whiskers.geometry);
  }

  private qualityIn(frame: Frame): Pick<Quality, 'layers' | 'detail'> {
    return this.style === 'strands' ? { layers: Math.ceil(frame.layers / 4), detail: false } : frame;
  }
}
