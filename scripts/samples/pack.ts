import * as watlas from 'watlas';
import type { Mapped, Uv } from './beads';
import { triangulate } from './polygonise';

/** Moves the islands of all the parts into the unit square, at one scale, with gutters between them. */
export async function packIslands(parts: readonly Mapped[]): Promise<Mapped[]> {
  await watlas.Initialize();
  const atlas = new watlas.Atlas();
  const indexed = parts.map(({ faces, uvs }) => {
    const known = new Map<string, number>();
    const values: number[] = [];
    const corners = faces.map((face, f) =>
      face.map((point, i) => {
        const key = `${point} ${uvs[f][i].join()}`;
        const index = known.get(key) ?? values.push(...uvs[f][i]) / 2 - 1;
        known.set(key, index);
        return index;
      }),
    );
    const triangles = corners.flatMap(triangulate);
    atlas.addUvMesh({
      vertexUvData: Float32Array.from(values, (value) => value * 100),
      vertexCount: known.size,
      vertexStride: 8,
      indexData: Uint32Array.from(triangles),
      indexCount: triangles.length,
    });
    return corners;
  });
  // Its quarter turn is really a reflection, which would mirror an island.
  atlas.generate({}, { padding: 5, rotateCharts: false, bruteForce: false });

  const size = Math.max(atlas.width, atlas.height);
  const packed = parts.map((part, i) => {
    const mesh = atlas.getMesh(i);
    const placed: Uv[] = [];
    for (let index = 0; index < mesh.vertexCount; index++) {
      const { xref, uv } = mesh.getVertex(index);
      placed[xref] = [0.01 + (0.98 * uv[0]) / size, 0.01 + (0.98 * uv[1]) / size];
    }
    return { ...part, uvs: indexed[i].map((face) => face.map((index) => placed[index])) };
  });
  atlas.delete();
  return packed;
}
