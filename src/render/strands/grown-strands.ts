import { RGFormat, type RawShaderMaterial, type Texture, type WebGLRenderTarget } from 'three';
import type { CoatBands } from '../../core/document/bands';
import { Owner } from '../owner';
import type { Uniforms } from '../program';
import { createTarget, dataTexture } from '../textures';
import type { StrandSet } from './strand-set';

/** Changes the points of strands before they are drawn. */
export interface StrandDeformer {
  /** Draws every texel of `into`, from `from`. Both are laid out as shaders/strands/points.glsl says. */
  deform(set: StrandSet, from: Texture, into: WebGLRenderTarget, anchors: Texture): void;
  /** Frees what it holds for any other sets. */
  keepOnly?(sets: readonly StrandSet[]): void;
}

/** Uniforms for a program that includes shaders/strands/shown-points.glsl. */
export const createPointUniforms = (): Uniforms =>
  Object.fromEntries(
    ['uPoints', 'uLayout', 'uRest', 'uRoots', 'uRootNormals', 'uReach', 'uWidths', 'uMeasuredPoints'].map(
      (name) => [name, { value: null }],
    ),
  );

/** One program for strands as they grew, and one for those that are deformed. Each is compiled when it is first used. */
export type PointPrograms = readonly RawShaderMaterial[];
export const POINT_DEFINES = [{}, { DEFORMED: 1 }];

/** A set that was grown on the GPU, as its deformers leave it. */
export class GrownStrands extends Owner {
  /** Undefined while there are no deformers. */
  points: Texture | undefined;
  /** See `anchorRoots`. */
  readonly anchors: Texture;
  /** Two numbers a point: how much light reaches it from above and below. */
  readonly openness: WebGLRenderTarget;
  /** The first point that it holds, and how far it is to each next one. A thrifty set measures half of its points. */
  private readonly measuredPoints: readonly number[];
  measured = false;
  /** How many strands of the groom each of these stands for. */
  gain = 1;
  bands: CoatBands = { bands: [], spread: 0, yieldsToDye: true };
  private readonly deformed: WebGLRenderTarget[] = [];

  constructor(readonly set: StrandSet) {
    super();
    const count = set.isThrifty && set.points > 3 ? set.points >> 1 : set.points;
    this.measuredPoints = count < set.points ? [1, (set.points - 2) / (count - 1)] : [0, 1];
    const { anchors = new Float32Array(set.width * set.height * 2) } = set;
    this.anchors = this.own(dataTexture(anchors, set.width, set.height, RGFormat));
    this.openness = this.own(createTarget(set.width * count, set.height));
  }

  /** Its strands, with the places among them where none grows. */
  get slots(): number {
    return this.set.width * this.set.height;
  }

  /** The hairs that a ray meets in a unit of its way, where they stand densest. */
  get thickness(): number {
    const { cutoff, recipe, size } = this.set;
    return ((cutoff || recipe.count) * this.gain * size.width) / recipe.scalp.area;
  }

  /** What shaders/strands/shown-points.glsl reads, and how its openness is laid out. */
  get values(): Record<string, unknown> {
    const own = Object.entries(this.set.uniforms).map(([name, { value }]) => [name, value]);
    return { ...Object.fromEntries(own), uPoints: this.points ?? null, uMeasuredPoints: this.measuredPoints };
  }

  deform(deformers: readonly StrandDeformer[]): void {
    this.points = undefined;
    deformers.forEach((deformer, i) => {
      const into = (this.deformed[i % 2] ??= this.own(this.set.createPoints()));
      deformer.deform(this.set, this.points ?? this.set.rest.texture, into, this.anchors);
      this.points = into.texture;
    });
  }
}
