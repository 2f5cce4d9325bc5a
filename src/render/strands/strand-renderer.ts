import { DoubleSide, type Material, type ShaderMaterialParameters } from 'three';
import { clamp } from '../../core/base/scalar';
import type { LayerScene } from '../layer-scene';
import '../more-shaders';
import { Owner } from '../owner';
import { BLENDED, createProgram, DEPTH_ONLY, SOLID, type Defines, type Uniforms } from '../program';
import type { DepthPass, Frame } from '../render-layer';
import { createBandUniforms, setBands } from '../uniforms';
import { POINT_DEFINES, type GrownStrands, type PointPrograms } from './grown-strands';
import { STRAND_DEFINES, StrandDrawer } from './strand-drawer';
import type { StrandLight } from './strand-light';

/** How many pixels a segment may span before it is cut in more, in a frame that stands alone and in the others. */
const SEGMENT_PIXELS = { lone: 7, averaged: 5 };
/** Segments that a software renderer draws between two pauses. */
const DRAWN_AT_ONCE = 90_000;
const WIDEST_PIXELS = 2.2;
const MOST_SEGMENTS = 96;

/**
 * Draws strands with no sorting. Half of them are solid, at their true width, and so find the right order by
 * depth; the others are blended over those, which fills the gaps between pixels. Averaged frames swap the halves.
 */
export class StrandRenderer extends Owner {
  private readonly drawer: StrandDrawer;
  private readonly programs: Record<'ribbons' | 'lines', PointPrograms[]>;
  private readonly caster: PointPrograms;
  private readonly uniforms = {
    uProjection: { value: null as unknown },
    uGain: { value: 1 },
    uPadding: { value: [0, 0] },
    uSample: { value: 0 },
    ...createBandUniforms(),
  };

  constructor(
    private readonly scene: LayerScene,
    private readonly light: StrandLight,
    inputs: Uniforms,
  ) {
    super();
    this.drawer = this.own(new StrandDrawer(scene.device));
    const uniforms = {
      ...scene.uniforms,
      ...inputs,
      ...this.drawer.uniforms,
      ...light.uniforms,
      ...this.uniforms,
    };
    const create = (
      vertex: string,
      fragment: string,
      state: ShaderMaterialParameters,
      own: Defines,
    ): PointPrograms =>
      POINT_DEFINES.map((points) =>
        this.own(
          createProgram(vertex, fragment, uniforms, {
            ...state,
            defines: { ...STRAND_DEFINES, ...own, ...points },
          }),
        ),
      );
    const pair = (defines: Defines): PointPrograms[] => [
      create('strands/strand', 'strands/strand', SOLID, { ...defines, SOLID: 1 }),
      create('strands/strand', 'strands/strand', { ...BLENDED, side: DoubleSide }, defines),
    ];
    this.programs = { ribbons: pair({}), lines: pair({ LINES: 1 }) };
    this.caster = create('strands/caster', 'scene/depth', DEPTH_ONLY, { LINES: 1 });
  }

  get firstPrograms(): Material[] {
    return [...this.programs.ribbons, ...this.programs.lines, this.caster].flat();
  }

  cast(pass: DepthPass & { kind: 'strands' }, all: readonly GrownStrands[]): void {
    const { target, projection, texel, turn, budget } = pass;
    this.uniforms.uProjection.value = projection;
    for (const strands of all) {
      // A line is a texel wide, so this many hairs cast the shadow of one.
      const stride = clamp(Math.round(texel / (strands.set.size.width * strands.gain)), 1, 63) | 1;
      const segments = clamp(Math.floor((budget * stride) / strands.slots), 1, strands.set.points - 1);
      this.drawer.draw(target, this.caster, strands, { lines: true, stride, phase: turn % stride, segments });
    }
  }

  /** Half 0 is the solid one. */
  *draw({ target, sample }: Frame, all: readonly GrownStrands[], half: 0 | 1): Generator<void> {
    const { uniforms } = this;
    const { device, settings } = this.scene;
    const { style } = settings.strands;
    const pauses = device.software && sample !== null;
    uniforms.uSample.value = sample ?? 0;
    uniforms.uPadding.value = half === 0 ? [0, 0] : [1, Number(!device.software)];
    for (const strands of all) {
      const { thinning, segments } = this.chooseStroke(strands, sample, this.light.segmentsEach);
      const pieces = pauses ? Math.ceil(((strands.slots / thinning / 2) * segments) / DRAWN_AT_ONCE) : 1;
      uniforms.uGain.value = strands.gain * thinning;
      setBands(uniforms, strands.bands);
      for (let piece = 0; piece < pieces; piece++) {
        if (pauses) yield;
        const phase = (((sample ?? 0) + half * thinning) % (thinning * 2)) + piece * thinning * 2;
        const stroke = { lines: style === 'lines', stride: thinning * 2 * pieces, phase, segments };
        this.drawer.draw(target, this.programs[style][half], strands, stroke);
      }
    }
  }

  /** Past its budget of segments for each strand, a set is drawn as fewer and wider strands. */
  private chooseStroke(
    strands: GrownStrands,
    sample: number | null,
    budget: number,
  ): { thinning: number; segments: number } {
    const { uEye, uFocalPixels } = this.scene.uniforms;
    const pixels = uFocalPixels.value / Math.max(0.15, uEye.value.length() - 0.25);
    const own = strands.set.points - 1;
    const wanted =
      (strands.set.size.length * pixels * 0.6) / SEGMENT_PIXELS[sample === null ? 'lone' : 'averaged'];
    const finest = this.scene.device.software && sample === null ? own / 2 : clamp(budget, own, own * 3);
    const times = clamp(Math.round(Math.min(wanted, finest, MOST_SEGMENTS) / own), 1, 3);
    const whole = Math.min(wanted, finest) < own * 0.75 ? Math.ceil(own / 2) : own * times;
    // Averaged frames take turns, which comes to the same picture as long as a widened hair fits in a pixel.
    // A lone frame's may be wider, but not so wide that they show as planks: past that it has fewer segments.
    const most = Math.floor(
      (sample === null ? WIDEST_PIXELS : 1.3) / (strands.set.size.width * strands.gain * pixels),
    );
    const thinning = strands.slots < 4096 ? 1 : Math.max(1, Math.min(most, Math.round(whole / budget)));
    const isCoarse = sample === null && strands.slots >= 4096;
    return {
      thinning,
      segments: isCoarse ? clamp(Math.round(budget * thinning), Math.ceil(whole / 2), whole) : whole,
    };
  }
}
