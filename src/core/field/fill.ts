// The twin of shaders/field/fill.glsl.
import type { Fill } from '../document/groom';
import { hash, hashCell } from '../base/hash';
import type { Basis } from '../base/rotation';
import { clamp01, smoothstep } from '../base/scalar';

const noise = new Float64Array(3);
const nearest = new Float64Array(2);

/** Leaves three independent value noises, each -0.5 to 0.5, in `out`. */
export function valueNoise(x: number, y: number, z: number, seed: number, out: Float64Array): void {
  const cx = Math.floor(x);
  const cy = Math.floor(y);
  const cz = Math.floor(z);
  const fx = smoothstep(0, 1, x - cx);
  const fy = smoothstep(0, 1, y - cy);
  const fz = smoothstep(0, 1, z - cz);
  let first = -0.5;
  let second = -0.5;
  let third = -0.5;
  for (let corner = 0; corner < 8; corner++) {
    const bits = hashCell(cx + (corner & 1), cy + ((corner >> 1) & 1), cz + (corner >> 2), seed);
    const share =
      ((corner & 1 ? fx : 1 - fx) * (corner & 2 ? fy : 1 - fy) * (corner & 4 ? fz : 1 - fz)) / 255;
    first += (bits & 255) * share;
    second += ((bits >> 8) & 255) * share;
    third += ((bits >> 16) & 255) * share;
  }
  out[0] = first;
  out[1] = second;
  out[2] = third;
}

/** Leaves the distances to the two nearest of a jittered grid of points in `nearest`. */
function nearestSites(x: number, y: number, z: number, seed: number, sizeSpread: number): void {
  const cx = Math.floor(x);
  const cy = Math.floor(y);
  const cz = Math.floor(z);
  nearest.fill(8);
  for (let k = cz - 1; k <= cz + 1; k++) {
    for (let j = cy - 1; j <= cy + 1; j++) {
      for (let i = cx - 1; i <= cx + 1; i++) {
        const bits = hashCell(i, j, k, seed);
        const dx = i + 0.2 + (0.6 * (bits & 255)) / 255 - x;
        const dy = j + 0.2 + (0.6 * ((bits >> 8) & 255)) / 255 - y;
        const dz = k + 0.2 + (0.6 * ((bits >> 16) & 255)) / 255 - z;
        const gap = Math.sqrt(dx * dx + dy * dy + dz * dz) * (1 + (sizeSpread * (bits >>> 24)) / 255);
        nearest[1] = Math.min(nearest[1], Math.max(nearest[0], gap));
        nearest[0] = Math.min(nearest[0], gap);
      }
    }
  }
}

/** The pattern's share, 0 to 1, at a point in mesh space. */
export function fillWeight(fill: Fill, rows: Basis, px: number, py: number, pz: number): number {
  const dx = px - fill.center[0];
  const dy = py - fill.center[1];
  const dz = pz - fill.center[2];
  let x = rows[0][0] * dx + rows[0][1] * dy + rows[0][2] * dz;
  let y = rows[1][0] * dx + rows[1][1] * dy + rows[1][2] * dz;
  let z = rows[2][0] * dx + rows[2][1] * dy + rows[2][2] * dz;
  const seed = hash(fill.seed);

  valueNoise(x * 0.9, y * 0.9, z * 0.9, seed, noise);
  const broad = noise[0];
  x += noise[1] * fill.distortion * 0.6;
  y += noise[2] * fill.distortion * 1.4;
  z += noise[0] * fill.distortion * 0.6;
  if (fill.pattern === 'gradient') return clamp01(y + fill.coverage);
  valueNoise(x * 2.7, y * 2.7, z * 2.7, seed ^ 1, noise);
  const fine = noise[0];

  // Each pattern ranks the point from 0 to 1, and the lowest ranks are the first to be covered.
  let rank: number;
  if (fill.pattern === 'noise') {
    rank = 0.5 + broad * 1.3 + fine * 0.5;
  } else if (fill.pattern === 'stripes') {
    rank = Math.abs(2 * (y - Math.floor(y)) - 1) + (broad * 0.9 + fine * 0.4) * fill.distortion;
  } else {
    const spots = fill.pattern === 'spots';
    nearestSites(x, y, z, seed ^ 2, spots ? 0.3 : 0);
    rank = spots ? nearest[0] * 1.1 : Math.exp(-5 * (nearest[1] - nearest[0]));
    rank += fine * 0.35 * fill.distortion;
  }
  rank = clamp01(rank);
  const edge = Math.max(0.01, fill.softness * 0.5);
  // Stretched by the edge's width, so that coverage 0 is nothing and 1 is everything.
  const level = fill.coverage * (1 + 2 * edge) - edge;
  const hole = fill.hollow * fill.coverage * (1 + edge) * (1 + fine * fill.distortion * 1.5) - edge;
  return (1 - smoothstep(level - edge, level + edge, rank)) * smoothstep(hole - edge, hole + edge, rank);
}
