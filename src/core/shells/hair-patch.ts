import { seededRandom } from '../base/hash';
import { clamp01, mix } from '../base/scalar';

export const PATCH_SIZE = 256;
export const PATCH_LAYERS = 16;

/** Roots stand on a jittered grid, this many texels apart; tufts likewise. */
export const HAIR_SPACING = 4;
const TUFT_SPACING = 16;
const GUARD_SHARE = 0.08;

interface Hair {
  readonly x: number;
  readonly y: number;
  /** Where its tip would be at full length, from its root. */
  readonly driftX: number;
  readonly driftY: number;
  readonly length: number;
  readonly radius: number;
  /** 0 to 1. It sets the hair's shade, and the order in which hairs fall out as density drops. */
  readonly rank: number;
}

/** One for each cell of the grid, row by row. */
export function growHairs(seed: number, guardHairs: number): Hair[] {
  const random = seededRandom(seed);
  const tuftsAcross = PATCH_SIZE / TUFT_SPACING;
  const tufts = Array.from({ length: tuftsAcross ** 2 }, () => [random(), random(), random(), random()]);
  const wrap = (cell: number): number => (cell + tuftsAcross) % tuftsAcross;
  const across = PATCH_SIZE / HAIR_SPACING;

  return Array.from({ length: across ** 2 }, (_, i) => {
    const x = ((i % across) + random()) * HAIR_SPACING;
    const y = (Math.floor(i / across) + random()) * HAIR_SPACING;
    let nearest = { dx: Infinity, dy: Infinity, shade: 0, height: 0 };
    for (let k = 0; k < 9; k++) {
      const column = Math.floor(x / TUFT_SPACING) + (k % 3) - 1;
      const row = Math.floor(y / TUFT_SPACING) + Math.floor(k / 3) - 1;
      const [jitterX, jitterY, shade, height] = tufts[wrap(row) * tuftsAcross + wrap(column)];
      const dx = (column + jitterX) * TUFT_SPACING - x;
      const dy = (row + jitterY) * TUFT_SPACING - y;
      if (Math.hypot(dx, dy) < Math.hypot(nearest.dx, nearest.dy)) nearest = { dx, dy, shade, height };
    }
    const guard = random() < GUARD_SHARE;
    const undercoat = mix(1, 0.6, guardHairs) * mix(0.6, 1, 0.6 * random() + 0.4 * nearest.height);
    // Even combed fur gathers a little. Guard hairs keep to themselves.
    const pull = guard ? 0 : 0.45;
    const stray = guard ? 9 : 3;
    return {
      x,
      y,
      driftX: nearest.dx * pull + (random() - 0.5) * stray,
      driftY: nearest.dy * pull + (random() - 0.5) * stray,
      length: guard ? mix(0.8, 1, random()) : undercoat,
      radius: guard ? mix(1.5, 2, guardHairs) : mix(1.2, 1.6, random()),
      rank: clamp01(0.5 + (random() - 0.5) * 0.85 + (nearest.shade - 0.5) * 0.4),
    };
  });
}

function drawDisc(texels: Uint8Array, x: number, y: number, radius: number, rank: number): void {
  for (let row = Math.ceil(y - radius - 0.5); row < y + radius + 0.5; row++) {
    for (let column = Math.ceil(x - radius - 0.5); column < x + radius + 0.5; column++) {
      const gap = Math.sqrt((column - x) ** 2 + (row - y) ** 2);
      const cover = clamp01(radius + 0.5 - gap) * Math.min(1, radius * 1.5) * 255;
      const at = ((row & (PATCH_SIZE - 1)) * PATCH_SIZE + (column & (PATCH_SIZE - 1))) * 2;
      if (cover <= texels[at]) continue;
      texels[at] = cover;
      texels[at + 1] = cover * rank;
    }
  }
}

/**
 * The scattering density of a tiling patch of tapered hairs, as one cross-section a layer, from root to tip.
 * Each texel has two bytes: the share that hair covers, and that times the hair's rank. Both are linear, so
 * averaging them for a distant view keeps the amount of hair the same.
 */
export function generateHairPatch(seed: number, guardHairs: number): Uint8Array {
  const hairs = growHairs(seed, guardHairs);
  const texels = new Uint8Array(PATCH_SIZE * PATCH_SIZE * PATCH_LAYERS * 2);
  for (let layer = 0; layer < PATCH_LAYERS; layer++) {
    const height = (layer + 0.5) / PATCH_LAYERS;
    const section = texels.subarray(layer * PATCH_SIZE * PATCH_SIZE * 2);
    for (const hair of hairs) {
      if (height >= hair.length) continue;
      const radius = hair.radius * Math.sqrt(1 - (height / hair.length) ** 2);
      drawDisc(section, hair.x + hair.driftX * height, hair.y + hair.driftY * height, radius, hair.rank);
    }
  }
  return texels;
}
