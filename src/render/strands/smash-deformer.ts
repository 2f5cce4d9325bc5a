import {
  FloatType,
  RedFormat,
  type DataTexture,
  type RawShaderMaterial,
  type Texture,
  type WebGLRenderTarget,
} from 'three';
import { FREE } from '../../core/sim/smash/leaders';
import type { PreviewSmash } from '../../core/sim/smash/preview-smash';
import { spacingOf } from '../../core/strands/recipe';
import type { Device } from '../device';
import '../more-shaders';
import { Owner, ResourceMap } from '../owner';
import type { Uniforms } from '../program';
import { createNearestBinder } from '../../core/geometry/curves/bind-guides';
import type { StrandDeformer } from './grown-strands';
import { createPass } from './passes';
import type { StrandSet } from './strand-set';
import { createTarget, dataTexture, tableTexture } from '../textures';

/** What one set of strands needs to follow its leaders. */
class Following extends Owner {
  readonly follows: DataTexture;
  /** The point that was placed last, and the next. */
  readonly steps: WebGLRenderTarget[];
  leaders: DataTexture | undefined;
  private shown: PreviewSmash | undefined;
  /** For each site, the nearest strand of a draft. It holds while the same strands grow. */
  private nearest: { readonly grown: string; readonly ids: Uint32Array } | undefined;

  constructor(private readonly set: StrandSet) {
    super();
    const { width, height } = set;
    this.follows = this.own(
      dataTexture(new Float32Array(width * height).fill(FREE), width, height, RedFormat),
    );
    this.steps = [0, 1].map(() => this.own(createTarget(width, height, { type: FloatType })));
  }

  show(smash: PreviewSmash): void {
    if (smash === this.shown) return;
    this.shown = smash;
    this.leaders?.dispose();
    this.leaders = tableTexture(smash.table);
    const { sites, texels } = this.set.sheet;
    const ids = smash.isDraft ? this.findNearest(smash) : sites.roots.ids;
    const follows = this.follows.image.data as Float32Array;
    texels.forEach((texel, site) => (follows[texel] = smash.follows[ids[site]] ?? FREE));
    this.follows.needsUpdate = true;
  }

  override dispose(): void {
    this.leaders?.dispose();
    super.dispose();
  }

  private findNearest({ follows }: PreviewSmash): Uint32Array {
    const grown = follows.map((leader) => Number(leader !== FREE)).join('');
    if (this.nearest?.grown === grown) return this.nearest.ids;
    const { sites } = this.set.sheet;
    const own = [...sites.roots.ids.keys()].filter(
      (site) => (follows[sites.roots.ids[site]] ?? FREE) !== FREE,
    );
    const pick = (values: Float32Array): Float32Array =>
      Float32Array.from(own.flatMap((site) => [...values.subarray(site * 3, site * 3 + 3)]));
    const spacing = spacingOf({ ...this.set.recipe, count: follows.length });
    const links = createNearestBinder(
      { places: pick(sites.places), normals: pick(sites.normals) },
      spacing,
    )(sites);
    this.nearest = { grown, ids: links.map((link) => sites.roots.ids[own[link]] ?? 0) };
    return this.nearest.ids;
  }
}

/** Lays strands down with their leaders. The twin of `applyLeaders`. A point needs the one before, so each is a pass. */
export class SmashDeformer extends Owner implements StrandDeformer {
  smashes: readonly PreviewSmash[] = [];
  private readonly following = this.own(new ResourceMap<StrandSet, Following>());
  private readonly uniforms: Uniforms = Object.fromEntries(
    ['uLayout', 'uFrom', 'uPrevious', 'uFollows', 'uLeaders', 'uPoint'].map((name) => [
      name,
      { value: null },
    ]),
  );
  private readonly follow: RawShaderMaterial;
  private readonly store: RawShaderMaterial;

  constructor(private readonly device: Device) {
    super();
    this.follow = this.own(createPass('followLeaders', this.uniforms));
    this.store = this.own(createPass('storePoint', this.uniforms));
  }

  deform(set: StrandSet, from: Texture, into: WebGLRenderTarget): void {
    const { device, uniforms } = this;
    const { firstId = 0, points, width, height } = set;
    const following = this.following.obtain(set, () => new Following(set));
    const none = { firstId, points, table: new Float32Array(), follows: new Int32Array(), isDraft: false };
    following.show(
      this.smashes.find((smash) => smash.firstId === firstId && smash.points === points) ?? none,
    );
    uniforms.uLayout.value = set.uniforms.uLayout.value;
    uniforms.uFrom.value = from;
    uniforms.uFollows.value = following.follows;
    uniforms.uLeaders.value = following.leaders;
    uniforms.uPrevious.value = following.steps[1].texture;
    for (let point = 0; point < points; point++) {
      const step = following.steps[point % 2];
      uniforms.uPoint.value = point;
      device.draw(step, this.follow);
      uniforms.uPrevious.value = step.texture;
      into.viewport.set(point * width, 0, width, height);
      device.draw(into, this.store);
    }
    into.viewport.set(0, 0, into.width, into.height);
  }

  keepOnly(sets: readonly StrandSet[]): void {
    this.following.keepOnly(sets);
  }
}
