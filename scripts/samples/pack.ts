import * as watlas from 'watlas';
import type { Mapped, Uv } from './beads';
import { triangulate } from './polygonise';

/** Moves the islands of all the parts into the unit square, at one scale, with gutters between them. */
export async function packIslands(parts: readonly Mapped[]): Promise<Mapped[]> {
  await watlas.Initialize();
  const atlas = new watlas.Atlas();
  const known = new Map<string, number>();
  const values: number[] = [];
  const indexed = parts.map(({ faces, uvs }, part) =>
    faces.map((face, f) =>
      face.map((point, i) => {
        // watlas joins corners whose UVs are equal, so the parts start far apart.
        const [u, v] = [(uvs[f][i][0] + part) * 100, uvs[f][i][1] * 100];
        const key = `${point} ${u} ${v}`;
        const index = known.get(key) ?? values.push(u, v) / 2 - 1;
        known.set(key, index);
        return index;
      }),
    ),
  );
  const indexData = Uint32Array.from(indexed.flat().flatMap(triangulate));
  const vertexUvData = Float32Array.from(values);
  atlas.addUvMesh({
    vertexUvData,
    vertexCount: known.size,
    vertexStride: 8,
    indexData,
    indexCount: indexData.length,
  });
  // Its quarter turn is really a reflection, which would mirror an island.
  atlas.generate({}, { padding: 8, rotateCharts: false, bruteForce: true });

  const size = Math.max(atlas.width, atlas.height);
  const mesh = atlas.getMesh(0);
  const placed: Uv[] = [];
  for (let index = 0; index < mesh.vertexCount; index++) {
    const { xref, uv } = mesh.getVertex(index);
    placed[xref] = [0.01 + (0.98 * uv[0]) / size, 0.01 + (0.98 * uv[1]) / size];
  }
  atlas.delete();
  return parts.map((part, i) => ({
    ...part,
    uvs: indexed[i].map((face) => face.map((index) => placed[index])),
  }));
}
