import { ORIGIN } from '../base/vec3';
import { REGION_SIZE } from '../field/reach';
import { TILE, type Sheet } from '../field/sheet';
import { FIN } from './fins';
import { GROUND_SIZE } from './occlusion';
import type { Preview } from './preview';

const zeros = (length: number): Float32Array => new Float32Array(length);

/** One tile and one triangle, of no size: enough to take every pass through its paces before a model is ready. */
export function blankPreview(): Preview {
  const texels = TILE * TILE;
  const sheet: Sheet = {
    ...{ width: TILE, height: TILE, regions: new Float64Array(REGION_SIZE), corners: zeros(0) },
    ...{ positions: zeros(texels * 4), normals: zeros(texels * 4), uvs: zeros(texels * 2) },
  };
  const [triangles, shade] = [Uint32Array.of(0, 1, 2), new Uint8Array(GROUND_SIZE ** 2)];
  return {
    space: { origin: ORIGIN, unit: 1 },
    halfSize: ORIGIN,
    forward: { y: ORIGIN, z: ORIGIN },
    shellMesh: {
      ...{ positions: zeros(9), normals: zeros(9), tangents: zeros(9), uvs: zeros(12), pattern: zeros(6) },
      ...{ springs: zeros(3), parts: zeros(3), sources: Uint32Array.of(0), closed: true },
      ...{ triangles, coarseTriangles: triangles, groups: [{ material: 0, start: 0, count: 3 }] },
    },
    edge: 1,
    atlas: { ...sheet, tint: new Uint8Array(texels * 4), textureUvs: zeros(0) },
    springs: { ...sheet, growth: zeros(texels * 4), links: zeros(texels * 4), neighbours: zeros(4) },
    fins: zeros(FIN.size),
    groundShade: { y: shade, z: shade },
    layoutLines: zeros(0),
  };
}
