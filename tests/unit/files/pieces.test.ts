import { expect, test } from 'vitest';
import { PieceJoiner, sendAhead } from '../../../src/platform/workers/pieces';

test('large arrays go ahead in pieces, and come back with their types, places and sharing', async () => {
  const large = new Float32Array(2_500_000).map((_, i) => i);
  const data = { large, again: [large], part: new Uint8Array(large.buffer, 8, 5), small: Uint32Array.of(7) };
  const [joiner, sizes] = [new PieceJoiner(), []];
  const rest = await sendAhead(data, async (piece) => {
    sizes.push(piece.bytes.byteLength);
    joiner.add(piece);
  });
  expect(sizes).toEqual([2 ** 22, 2 ** 22, 1e7 - 2 ** 23]);
  expect(JSON.stringify(rest).length).toBeLessThan(400);
  const back = joiner.restore(structuredClone(rest));
  expect(Buffer.from(back.large.buffer).equals(Buffer.from(large.buffer))).toBe(true);
  expect(back.again[0]).toBe(back.large);
  expect([back.large[2_499_999], back.part, back.small]).toEqual([2_499_999, data.part, data.small]);
});
