import { clamp01 } from '../base/scalar';
import type { StageSpace } from '../base/stage-space';
import { interpolate } from '../field/gather';
import type { PolygonCorners } from '../field/points';
import type { Mesh } from '../geometry/mesh/mesh';
import type { SurfaceSites } from '../geometry/uv/layout';
import { layOutMaps } from '../geometry/uv/map-layout';
import { rasteriseAtlas } from '../geometry/uv/rasterise';
import type { Atlas } from './preview';
import { sheetOfSites } from './sheet';

/** Enough for filtering, and for the small drift of a simplified shell mesh. */
const PADDING = 4;

function paintTint(mesh: Mesh, sites: SurfaceSites): Pick<Atlas, 'tint' | 'textureUvs'> {
  const textured = mesh.materials.some(({ texture }) => texture);
  const textureUvs = new Float32Array(textured ? sites.triangles.length * 2 : 0);
  const { values, index } = mesh.textureUvs ?? mesh.uvs;
  const tint = new Uint8Array(sites.triangles.length * 4);
  const vertexColor = Float32Array.of(1, 1, 1);
  sites.triangles.forEach((triangle, texel) => {
    if (triangle < 0) return;
    const { material } = mesh.parts[mesh.partOf[triangle]];
    const { color } = mesh.materials[material];
    if (mesh.colors) interpolate(mesh.colors, mesh.triangles, 3, sites, texel, vertexColor, 0);
    for (let k = 0; k < 3; k++)
      tint[texel * 4 + k] = Math.round(clamp01(vertexColor[k] * (color?.[k] ?? 1)) * 255);
    tint[texel * 4 + 3] = Math.min(material, 255);
    if (textured) interpolate(values, index, 2, sites, texel, textureUvs, texel);
  });
  return { tint, textureUvs };
}

/** Giving `corners` prepares it for baking by the face. */
export function prepareAtlas(
  mesh: Mesh,
  size: number,
  space: StageSpace,
  corners?: PolygonCorners,
  layout = layOutMaps(mesh),
): Atlas {
  const sites = rasteriseAtlas(layout, size, PADDING);
  return { ...sheetOfSites(mesh, sites, size, space, corners), ...paintTint(mesh, sites) };
}
