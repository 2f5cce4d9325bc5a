// Cloth as a surface, with its weave in the shading.
#include "cloth/light.glsl"

// As in WEAVES: over, repeat and shift.
uniform vec3 uWeave;
// Under yarn it only fills the gaps.
uniform float uBrightness;

in vec3 vPoint;
in vec4 vNormal;
in vec4 vUvs;
out vec4 color;

void main() {
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 face = vNormal.xyz * side / max(length(vNormal.xyz), 1e-6);
  vec2 cell = floor(vUvs.zw + 0.5);
  vec2 within = (vUvs.zw - cell) * 2.0;
  bool alongV = mod(cell.x * uWeave.z + cell.y, uWeave.y) < uWeave.x - 0.5;
  vec2 slope = within * (alongV ? vec2(1.0, 0.35) : vec2(0.35, 1.0));

  vec2 dx = dFdx(vUvs.zw);
  vec2 dy = dFdy(vUvs.zw);
  mat2x3 axes = mat2x3(dFdx(vPoint), dFdy(vPoint)) * mat2(dy.y, -dx.y, -dy.x, dx.x) * sign(dx.x * dy.y - dx.y * dy.x);
  axes /= max(max(length(axes[0]), length(axes[1])), 1e-20);
  // Threads that are finer than a pixel would only shimmer.
  float seen = (1.0 - smoothstep(0.35, 0.9, max(length(dx), length(dy)))) * min(length(axes[0]), 1.0);
  vec3 normal = normalize(face + axes * slope * 0.55 * seen);
  float thread = fract(52.98 * fract(alongV ? cell.x * 0.6711 : cell.y * 0.5837 + 0.3));
  float shade = 1.0 + seen * (0.1 - 0.3 * dot(slope, slope) + 0.16 * (thread - 0.5) + (alongV ? 0.05 : -0.05));

  float open = clamp(1.0 + vNormal.w * side * 1.6, 0.35, 1.0) * (gl_FrontFacing ? 1.0 : 0.55);
  color = vec4(lightCloth(dyeAt(vUvs.xy) * shade * uBrightness, vPoint, face, normal, open), 1.0);
}
