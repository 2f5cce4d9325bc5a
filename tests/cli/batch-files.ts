/** A square that slides along x through the clip "Slide", which lasts half a second. */
export function slidingSquare(distance: number): string {
  const corners = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0];
  const lists = [
    ['VEC3', 6, corners, { min: [0, 0, 0], max: [1, 1, 0] }],
    ['VEC2', 6, corners.filter((_, i) => i % 3 < 2), {}],
    ['SCALAR', 2, [0, 0.5], { min: [0], max: [0.5] }],
    ['VEC3', 2, [0, 0, 0, distance, 0, 0], {}],
  ] as const;
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 } }] }],
    animations: [
      {
        name: 'Slide',
        samplers: [{ input: 2, output: 3 }],
        channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
      },
    ],
    accessors: lists.map(([type, count, , range], bufferView) => ({
      type,
      count,
      bufferView,
      componentType: 5126,
      ...range,
    })),
    bufferViews: lists.map(([, , values], buffer) => ({ buffer, byteLength: values.length * 4 })),
    buffers: lists.map(([, , values]) => ({
      byteLength: values.length * 4,
      uri: `data:application/octet-stream;base64,${Buffer.from(Float32Array.from(values).buffer).toString('base64')}`,
    })),
  });
}

/** A plate over the left half of the unit square. */
export const lid = (height: number) =>
  `v -1 -1 ${height}\nv 0.5 -1 ${height}\nv 0.5 2 ${height}\nv -1 2 ${height}\nf 1 2 3 4\n`;
