// The twin of src/core/field/fill.ts.
#include "common/noise.glsl"

vec2 nearestSites(vec3 point, uint seed, float sizeSpread, int sites) {
  vec3 cell = floor(point);
  vec2 nearest = vec2(8.0);
  ivec3 side = ivec3(-1);
  for (int i = 0; i < sites; i++) {
    vec4 random = bytesOf(hashCell(ivec3(cell) + side, seed));
    float gap = length(vec3(side) + 0.2 + 0.6 * random.xyz - (point - cell)) * (1.0 + sizeSpread * random.w);
    nearest = vec2(min(nearest.x, gap), min(nearest.y, max(nearest.x, gap)));
    if (++side.x > 1) side = ivec3(-1, side.y + 1, side.z);
    if (side.y > 1) side = ivec3(-1, -1, side.z + 1);
  }
  return nearest;
}

// `fill` is the table entry of three rows into pattern space, then the settings, then the pattern and seed.
float fillWeight(int fill, vec3 point) {
  vec4 p = vec4(point, 1.0);
  vec3 q = vec3(dot(stampEntry(fill), p), dot(stampEntry(fill + 1), p), dot(stampEntry(fill + 2), p));
  vec4 settings = stampEntry(fill + 3);
  float coverage = settings.x, softness = settings.y, distortion = settings.z, hollow = settings.w;
  vec4 kind = stampEntry(fill + 4);
  int pattern = int(kind.x);
  uint seed = uint(kind.y) << 16 | uint(kind.z);

  vec3 noise = valueNoise(q * 0.9, seed);
  float broad = noise.x;
  q += noise.yzx * distortion * vec3(0.6, 1.4, 0.6);
  if (pattern == PATTERN_GRADIENT) return clamp(q.y + coverage, 0.0, 1.0);
  float fine = valueNoise(q * 2.7, seed ^ 1u).x;

  bool spots = pattern == PATTERN_SPOTS;
  vec2 nearest = nearestSites(q, seed ^ 2u, spots ? 0.3 : 0.0, spots || pattern == PATTERN_CELLS ? 27 : 0);
  float rank = (spots ? nearest.x * 1.1 : exp(-5.0 * (nearest.y - nearest.x))) + fine * 0.35 * distortion;
  if (pattern == PATTERN_NOISE) rank = 0.5 + broad * 1.3 + fine * 0.5;
  if (pattern == PATTERN_STRIPES) rank = abs(2.0 * fract(q.y) - 1.0) + (broad * 0.9 + fine * 0.4) * distortion;
  rank = clamp(rank, 0.0, 1.0);

  float edge = max(0.01, softness * 0.5);
  float level = coverage * (1.0 + 2.0 * edge) - edge;
  float hole = hollow * coverage * (1.0 + edge) * (1.0 + fine * distortion * 1.5) - edge;
  return (1.0 - smoothstep(level - edge, level + edge, rank)) * smoothstep(hole - edge, hole + edge, rank);
}
