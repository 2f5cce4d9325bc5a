import { seededRandom } from '../base/hash';

export const LOCK_PATTERN_SIZE = 512;
/** Texels from one lock to the next. */
export const LOCK_SPACING = 32;
/** The finer locks that fit across a coarse one. */
export const STRANDS_ACROSS = 2.7;

interface Lock {
  readonly x: number;
  readonly y: number;
  readonly id: number;
}

function writeTexel(texels: Uint8Array, x: number, y: number, around: readonly Lock[]): void {
  let own = around[0];
  for (let k = 0, least = Infinity; k < around.length; k++) {
    const lock = around[k];
    const gap = (lock.x - x) * (lock.x - x) + (lock.y - y) * (lock.y - y);
    if (gap >= least) continue;
    least = gap;
    own = lock;
  }
  const dx = x - own.x;
  const dy = y - own.y;
  // The share of the way to the border, with the corners between neighbours rounded off.
  let share = 0;
  for (let k = 0; k < around.length; k++) {
    const toX = around[k].x - own.x;
    const toY = around[k].y - own.y;
    const toward = dx * toX + dy * toY;
    if (toward <= 0) continue;
    const part = (2 * toward) / (toX * toX + toY * toY);
    share += part * part * part * part;
  }
  const border = share > 0 ? Math.sqrt(dx * dx + dy * dy) / Math.sqrt(Math.sqrt(share)) : LOCK_SPACING / 2;
  const at = (y * LOCK_PATTERN_SIZE + x) * 4;
  texels[at] = dx + 128;
  texels[at + 1] = dy + 128;
  texels[at + 2] = Math.min(255, border * 4);
  texels[at + 3] = own.id;
}

/**
 * A tiling map of the locks that hair gathers into. Each texel has four bytes: its offset from the nearest
 * lock's centre in whole texels plus 128, four times the distance from that centre to the lock's border in
 * this direction, and a random number for the lock.
 */
export function generateLockPattern(seed: number): Uint8Array {
  const random = seededRandom(seed ^ 0x5eed);
  const across = LOCK_PATTERN_SIZE / LOCK_SPACING;
  const jitter = (): number => Math.floor((0.1 + 0.8 * random()) * LOCK_SPACING);
  const locks = Array.from({ length: across ** 2 }, () => [jitter(), jitter(), Math.floor(random() * 256)]);
  const texels = new Uint8Array(LOCK_PATTERN_SIZE ** 2 * 4);

  for (let cell = 0; cell < locks.length; cell++) {
    const around = Array.from({ length: 9 }, (_, k) => {
      const column = (cell % across) + (k % 3) - 1;
      const row = Math.floor(cell / across) + Math.floor(k / 3) - 1;
      const [x, y, id] = locks[((row + across) % across) * across + ((column + across) % across)];
      return { x: column * LOCK_SPACING + x, y: row * LOCK_SPACING + y, id };
    });
    const [left, top] = [(cell % across) * LOCK_SPACING, Math.floor(cell / across) * LOCK_SPACING];
    for (let y = top; y < top + LOCK_SPACING; y++)
      for (let x = left; x < left + LOCK_SPACING; x++) writeTexel(texels, x, y, around);
  }
  return texels;
}
