import type { DataTexture, RawShaderMaterial, Texture, WebGLRenderTarget } from 'three';
import { SIM_STRAND_POINTS, BOUND_SIM_STRANDS } from '../../core/sim/hair/sim-strands';
import type { Mesh } from '../../core/geometry/mesh/mesh';
import type { Device } from '../device';
import type { PosedSkin } from '../layer-scene';
import '../more-shaders';
import type { Uniforms } from '../program';
import { dataTexture, tableTexture } from '../textures';
import type { GuideBinding } from '../../core/geometry/curves/bind-guides';
import type { StrandDeformer } from './grown-strands';
import { createPass, SPANS } from './passes';
import type { StrandSet } from './strand-set';
import { Owner, ResourceMap } from '../owner';

const ROOT_TEXTURES = ['uCorners', 'uSimStrands', 'uWeights'];

/** Ties one set's strands to the skin and to their sim strands. */
class Rooted extends Owner {
  readonly textures: readonly DataTexture[];
  isBound = false;

  constructor(mesh: Mesh, set: StrandSet) {
    super();
    const { count, triangles, weights } = set.roots;
    const [corners, links, others] = ROOT_TEXTURES.map(() => new Float32Array(count * 4));
    for (let strand = 0; strand < count; strand++) {
      for (let k = 0; k < 3; k++) corners[strand * 4 + k] = mesh.triangles[triangles[strand] * 3 + k];
      corners[strand * 4 + 3] = weights[strand * 2];
      others[strand * 4] = weights[strand * 2 + 1];
    }
    this.textures = [corners, links, others].map((data) =>
      this.own(dataTexture(data, set.width, set.height)),
    );
  }
}

/** Carries strands with a posed skin, and bends them as the solver's sim strands are. Until they are bound, they are rigid. */
export class SimStrandFollower implements StrandDeformer {
  private readonly rooted = new ResourceMap<StrandSet, Rooted>();
  private readonly skin: DataTexture;
  private slopes = tableTexture(new Float32Array(4));
  private readonly uniforms: Uniforms;
  private readonly program: RawShaderMaterial;

  constructor(
    private readonly device: Device,
    private readonly mesh: Mesh,
    private readonly unit: number,
  ) {
    this.skin = tableTexture(new Float32Array((mesh.positions.length / 3) * 8));
    const names = ['uLayout', 'uFrom', 'uSlopes', ...ROOT_TEXTURES];
    this.uniforms = {
      ...Object.fromEntries(names.map((name) => [name, { value: null }])),
      uSkin: { value: this.skin },
    };
    this.program = createPass('followSimStrands', this.uniforms);
  }

  isBound(set: StrandSet): boolean {
    return this.rooted.get(set)?.isBound ?? false;
  }

  setSkin({ positions, turns, origin }: PosedSkin): void {
    const table = this.skin.image.data as Float32Array;
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      for (let k = 0; k < 3; k++) table[vertex * 8 + k] = (positions[vertex * 3 + k] - origin[k]) / this.unit;
      for (let k = 0; k < 4; k++) table[vertex * 8 + 4 + k] = turns[vertex * 4 + k];
    }
    this.skin.needsUpdate = true;
  }

  setBends(bends: Float32Array): void {
    const spans = (bends.length / 3 / SIM_STRAND_POINTS) * SPANS;
    if ((this.slopes.image.data as Float32Array).length < spans * 4) {
      this.slopes.dispose();
      this.slopes = tableTexture(new Float32Array(spans * 4));
    }
    const table = this.slopes.image.data as Float32Array;
    for (let span = 0; span < spans; span++) {
      const at = (span + Math.floor(span / SPANS)) * 3;
      for (let k = 0; k < 3; k++) table[span * 4 + k] = (bends[at + 3 + k] - bends[at + k]) * SPANS;
    }
    this.slopes.needsUpdate = true;
  }

  bind(set: StrandSet, { guides, weights }: GuideBinding): void {
    const rooted = this.root(set);
    const [, links, others] = rooted.textures.map(({ image }) => image.data as Float32Array);
    for (let strand = 0, at = 0; at < guides.length; strand++, at += BOUND_SIM_STRANDS) {
      for (let k = 0; k < BOUND_SIM_STRANDS; k++) links[strand * 4 + k] = guides[at + k];
      others[strand * 4 + 1] = weights[at];
      links[strand * 4 + 3] = weights[at + 1];
      others[strand * 4 + 2] = weights[at + 2];
    }
    for (const texture of rooted.textures.slice(1)) texture.needsUpdate = true;
    rooted.isBound = true;
  }

  /** For when the sim strands have been picked anew. */
  unbind(): void {
    for (const rooted of this.rooted.values()) rooted.isBound = false;
    (this.slopes.image.data as Float32Array).fill(0);
    this.slopes.needsUpdate = true;
  }

  deform(set: StrandSet, from: Texture, into: WebGLRenderTarget): void {
    const { uniforms } = this;
    const { textures } = this.root(set);
    ROOT_TEXTURES.forEach((name, i) => (uniforms[name].value = textures[i]));
    uniforms.uLayout.value = set.uniforms.uLayout.value;
    uniforms.uFrom.value = from;
    uniforms.uSlopes.value = this.slopes;
    this.device.draw(into, this.program);
  }

  keepOnly(sets: readonly StrandSet[]): void {
    this.rooted.keepOnly(sets);
  }

  dispose(): void {
    for (const owned of [this.rooted, this.skin, this.slopes, this.program]) owned.dispose();
  }

  private root(set: StrandSet): Rooted {
    return this.rooted.obtain(set, () => new Rooted(this.mesh, set));
  }
}
