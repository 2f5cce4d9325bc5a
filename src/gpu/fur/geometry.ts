import { BufferAttribute, BufferGeometry, InstancedBufferAttribute, InstancedBufferGeometry } from 'three';
import { seededRandom } from '../../core/math/hash';
import { cross, length, scale, subtract, vec3At } from '../../core/math/vec3';
import type { Carrier } from '../../core/preview/preview';

const FIN_SEGMENTS = 5;
export const FIN_COUNT = 9000;

export function createCarrierGeometry(carrier: Carrier): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(carrier.positions, 3));
  geometry.setAttribute('normal', new BufferAttribute(carrier.normals, 3));
  geometry.setAttribute('uvs', new BufferAttribute(carrier.uvs, 4));
  geometry.setAttribute('pattern', new BufferAttribute(carrier.pattern, 2));
  geometry.setAttribute('tangent', new BufferAttribute(carrier.tangents, 3));
  geometry.setAttribute('guide', new BufferAttribute(carrier.guides, 1));
  geometry.setAttribute('furless', new BufferAttribute(new Float32Array(carrier.guides.length), 1));
  geometry.setIndex(new BufferAttribute(carrier.triangles, 1));
  for (const { start, count, material } of carrier.groups) geometry.addGroup(start, count, material);
  return geometry;
}

/** The very same buffers, drawn once a layer. */
export function createShellGeometry(carrier: BufferGeometry): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  for (const [name, attribute] of Object.entries(carrier.attributes)) geometry.setAttribute(name, attribute);
  geometry.setIndex(carrier.index);
  return geometry;
}

/** Cards scattered evenly by area, in random order, so that any first few of them are even too. */
export function createFinGeometry({ positions, triangles, guides, uvs }: Carrier): InstancedBufferGeometry {
  const edge = (triangle: number, from: number, to: number): ReturnType<typeof subtract> =>
    subtract(
      vec3At(positions, triangles[triangle * 3 + (to % 3)]),
      vec3At(positions, triangles[triangle * 3 + from]),
    );
  let total = 0;
  const areaUpTo = new Float64Array(triangles.length / 3).map(
    (_, triangle) => (total += length(cross(edge(triangle, 0, 1), edge(triangle, 0, 2)))),
  );

  const random = seededRandom(3);
  const anchors = new Float32Array(FIN_COUNT * 3);
  const scatter = new Float32Array(FIN_COUNT * 4);
  for (let fin = 0; fin < FIN_COUNT; fin++) {
    const wanted = random() * total;
    let [low, high] = [0, areaUpTo.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (areaUpTo[middle] < wanted) low = middle + 1;
      else high = middle;
    }
    // It takes after one corner, so it stands in that corner's part of the triangle.
    const corner = Math.floor(random() * 3);
    const shares = [random() * 0.45, random() * 0.45];
    const [vertex, b, c] = [0, 1, 2].map((k) => triangles[low * 3 + ((corner + k) % 3)]);
    const uvAt = (k: number): number =>
      uvs[vertex * 4 + k] * (1 - shares[0] - shares[1]) +
      uvs[b * 4 + k] * shares[0] +
      uvs[c * 4 + k] * shares[1];
    anchors.set([guides[vertex], uvAt(0), uvAt(1)], fin * 3);
    const step = subtract(
      scale(edge(low, corner, corner + 1), shares[0]),
      scale(edge(low, corner, corner + 2), -shares[1]),
    );
    scatter.set([...step, random()], fin * 4);
  }

  const rows = Array.from({ length: FIN_SEGMENTS + 1 }, (_, row) => 0.15 + (0.85 * row) / FIN_SEGMENTS);
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute(
    'position',
    new BufferAttribute(Float32Array.from(rows.flatMap((t) => [-1, t, 0, 1, t, 0])), 3),
  );
  geometry.setAttribute('anchor', new InstancedBufferAttribute(anchors, 3));
  geometry.setAttribute('scatter', new InstancedBufferAttribute(scatter, 4));
  geometry.setIndex(rows.slice(1).flatMap((_, row) => [0, 1, 2, 2, 1, 3].map((k) => row * 2 + k)));
  return geometry;
}
