import { BufferAttribute, InstancedBufferGeometry } from 'three';
import { FIN_BATCH } from '../defines';

const SEGMENTS = 3;

/** A batch of cards for each instance. */
export function createFinGeometry(): InstancedBufferGeometry {
  const rows = Array.from({ length: SEGMENTS + 1 }, (_, row) => 0.2 + (0.8 * row) / SEGMENTS);
  const each = (make: (card: number) => number[]): number[] =>
    Array.from({ length: FIN_BATCH }, (_, card) => make(card)).flat();
  const corners = each((card) => rows.flatMap((t) => [-1, t, card, 1, t, card]));
  return new InstancedBufferGeometry()
    .setAttribute('position', new BufferAttribute(Float32Array.from(corners), 3))
    .setIndex(
      each((card) =>
        rows.slice(1).flatMap((_, row) => [0, 1, 2, 2, 1, 3].map((k) => (card * rows.length + row) * 2 + k)),
      ),
    );
}
