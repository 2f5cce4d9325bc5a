#include "common/hash.glsl"

// Three independent value noises, each -0.5 to 0.5. The twin of valueNoise in src/core/field/fill.ts.
vec3 valueNoise(vec3 point, uint seed) {
  vec3 cell = floor(point);
  vec3 f = smoothstep(0.0, 1.0, point - cell);
  vec3 sum = vec3(-0.5);
  for (int corner = 0; corner < 8; corner++) {
    ivec3 side = ivec3(corner, corner >> 1, corner >> 2) & 1;
    vec3 share = mix(1.0 - f, f, vec3(side));
    sum += bytesOf(hashCell(ivec3(cell) + side, seed)).xyz * (share.x * share.y * share.z);
  }
  return sum;
}
