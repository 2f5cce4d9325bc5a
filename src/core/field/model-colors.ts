import { sampleRaster, type Raster } from '../base/image';
import { clamp01, mix } from '../base/scalar';
import { allocateFresh } from '../base/scratch';
import type { Look } from '../document/look';
import { interpolate } from './gather';
import type { Mesh } from '../geometry/mesh/mesh';
import type { SurfaceSites } from '../geometry/uv/layout';

/**
 * The model's own colour at the chosen sites, three sRGB numbers each: its material's, its texture's and its vertices',
 * multiplied. The twin of shaders/shells/tint.frag.glsl.
 */
export function modelColors(
  mesh: Mesh,
  textures: readonly (Raster | undefined)[],
  sites: SurfaceSites,
  chosen: ArrayLike<number>,
  allocate = allocateFresh,
): Float32Array {
  const colors = allocate(Float32Array, chosen.length * 3).fill(1);
  const { values, index } = mesh.textureUvs ?? mesh.uvs;
  const uv = new Float32Array(2);
  for (let i = 0; i < chosen.length; i++) {
    const { material } = mesh.parts[mesh.partOf[sites.triangles[chosen[i]]]];
    const { color } = mesh.materials[material];
    const texture = textures[material];
    if (mesh.colors) interpolate(mesh.colors, mesh.triangles, 3, sites, chosen[i], colors, i);
    if (texture) interpolate(values, index, 2, sites, chosen[i], uv, 0);
    for (let k = 0; k < 3; k++) {
      const painted = texture ? sampleRaster(texture, uv[0], uv[1], k) : 1;
      colors[i * 3 + k] = clamp01(colors[i * 3 + k] * (color?.[k] ?? 1)) * painted;
    }
  }
  return colors;
}

/** What one channel of the model's colour multiplies hair by. */
export const tintOf = (own: number, { modelColor }: Look, dye: number): number =>
  mix(1, own, modelColor * (1 - dye));
