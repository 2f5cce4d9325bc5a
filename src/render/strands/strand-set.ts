import {
  DataTexture,
  FloatType,
  RGBAIntegerFormat,
  RGIntegerFormat,
  UnsignedShortType,
  type Material,
  type Texture,
  type WebGLRenderTarget,
} from 'three';
import { typicalWidthOf, type Recipe } from '../../core/strands/recipe';
import { countLinks, type RootLayout } from '../../core/strands/root-layout';
import { rootsByTexel, type RootSheet } from '../../core/strands/root-sheet';
import type { Roots } from '../../core/geometry/curves/strands';
import type { Device } from '../device';
import { FieldMaps } from '../field/field-maps';
import { Owner } from '../owner';
import type { Uniforms } from '../program';
import { createTarget, dataTexture } from '../textures';
import { GuideBlender } from './guide-blender';
import { PackedPoints } from './packed-points';
import { createPass } from './passes';

/** With more roots than this, a set is thrifty. */
const THRIFTY = 250_000;

/** The roots of one recipe, the field at them, and their strands at rest. It lasts until the roots change. */
export class StrandSet extends Owner {
  readonly sheet: RootSheet;
  readonly width: number;
  readonly height: number;
  readonly points: number;
  readonly maps: FieldMaps;
  readonly packed: PackedPoints;
  /** Whether it saves memory rather than time. */
  readonly isThrifty: boolean;
  /** The curves that the strands start from, unless they start straight. */
  readonly curves: Texture | undefined;
  readonly blender: GuideBlender | undefined;
  /** For each strand, the texel of its attractor in up to four other sets. */
  readonly links: DataTexture;
  /** What shaders/strands/rest.glsl reads, and `uRootNormals`. The w of `uRoots` is the part, or -1 for no root. */
  readonly uniforms: Uniforms;
  /** Rises whenever it is grown again. */
  revision = 0;
  /** For an exact count: see core/strands/count/weigh.ts. At 0, density thins the roots. */
  cutoff = 0;
  /** What the recipe's length is a share of. */
  private readonly longest: number;
  private placed: Roots | undefined;
  private unpacked:
    { readonly target: WebGLRenderTarget; readonly program: Material; revision: number } | undefined;

  constructor(
    private readonly device: Device,
    public recipe: Recipe,
    /** Attractors, which are never exported, have none. */
    readonly firstId: number | undefined,
    { sheet, curves, links, binding }: RootLayout,
    /** See `anchorRoots`. */
    readonly anchors?: Float32Array,
  ) {
    super();
    this.sheet = sheet;
    const { width, height } = this.sheet;
    [this.width, this.height, this.points] = [width, height, recipe.points];
    this.isThrifty = this.sheet.sites.count > THRIFTY;
    this.maps = this.own(new FieldMaps(device, this.sheet, recipe.scalp.space, !this.isThrifty));
    this.packed = this.own(new PackedPoints(device, width, height, recipe.points));
    this.longest = curves?.longest ?? 1;
    const slots = countLinks(recipe);
    this.links = this.own(
      new DataTexture(
        links,
        width,
        height,
        slots === 2 ? RGIntegerFormat : RGBAIntegerFormat,
        UnsignedShortType,
      ),
    );
    this.links.needsUpdate = true;
    this.uniforms = {
      uLayout: { value: [width, Math.log2(width), recipe.points] },
      uRoots: { value: this.maps.pass.positions },
      uRootNormals: { value: this.maps.pass.normals },
      uRest: { value: this.packed.target.texture },
      uReach: { value: 1 },
      uWidths: { value: [1, 1] },
    };
    this.blender =
      binding &&
      this.own(
        new GuideBlender(
          device,
          sheet,
          binding,
          this.own(this.createPoints()),
          recipe.scalp.space.unit,
          this.uniforms,
        ),
      );
    this.curves = curves
      ? this.own(dataTexture(curves.values, width * recipe.points, height))
      : this.blender?.target.texture;
  }

  /** One for each texel of the sheet, with the ids that `generateStrands` gives at the same count. */
  get roots(): Roots {
    return (this.placed ??= rootsByTexel(this.sheet, this.firstId ?? 0));
  }

  /** In stage space: a typical width, and a length that no strand exceeds. */
  get size(): { width: number; length: number } {
    const { low, value } = this.recipe.length;
    return {
      width: typicalWidthOf(this.recipe),
      length: Math.max(low, value) * (this.recipe.guided?.longest ?? this.longest),
    };
  }

  /** Laid out as shaders/strands/points.glsl says, which takes twice the memory and so is made only if asked for. */
  get rest(): WebGLRenderTarget {
    const unpacked = (this.unpacked ??= {
      target: this.own(this.createPoints()),
      program: this.own(
        createPass('unpack', {
          ...this.uniforms,
          uAttracts: { value: this.firstId === undefined },
        }),
      ),
      revision: -1,
    });
    if (unpacked.revision !== this.revision) this.device.draw(unpacked.target, unpacked.program);
    unpacked.revision = this.revision;
    return unpacked.target;
  }

  createPoints(): WebGLRenderTarget {
    return createTarget(this.width * this.points, this.height, { type: FloatType });
  }
}
