#include "common/hash.glsl"

vec3 cornerNoise(uint cell) {
  uint bits = hash(cell);
  return vec3(ivec3(uvec3(bits, bits >> 8, bits >> 16) & 255u));
}

vec3 edgeNoise(uvec2 x, uint rest, float along) {
  return mix(cornerNoise(x.x ^ rest), cornerNoise(x.y ^ rest), along);
}

// Three independent value noises, each -0.5 to 0.5. The twin of valueNoise in src/core/field/fill.ts.
vec3 valueNoise(vec3 point, uint seed) {
  vec3 cell = floor(point);
  vec3 f = smoothstep(0.0, 1.0, point - cell);
  uvec3 low = uvec3(ivec3(cell)) * CELL_FACTORS, high = low + CELL_FACTORS;
  uvec2 x = uvec2(low.x, high.x) ^ seed;
  vec3 near = mix(edgeNoise(x, low.y ^ low.z, f.x), edgeNoise(x, high.y ^ low.z, f.x), f.y);
  vec3 far = mix(edgeNoise(x, low.y ^ high.z, f.x), edgeNoise(x, high.y ^ high.z, f.x), f.y);
  return mix(near, far, f.z) / 255.0 - 0.5;
}
