// A map laid flat, for the dock. Texels with no surface are left clear.
#include "common/hair.glsl"
#include "screen/map-value.glsl"

uniform sampler2D uPositions;
uniform sampler2D uNormals;
in vec2 vUv;
out vec4 color;

vec4 surfaceAt(ivec2 texel) {
  return texelFetch(uPositions, clamp(texel, ivec2(0), textureSize(uPositions, 0) - 1), 0);
}

// The shorter of the steps either way, which is the one that stays on the island.
vec3 stepFrom(ivec2 texel, ivec2 way) {
  vec3 here = surfaceAt(texel).xyz;
  vec3 forward = surfaceAt(texel + way).xyz - here;
  vec3 back = here - surfaceAt(texel - way).xyz;
  return dot(forward, forward) < dot(back, back) ? forward : back;
}

void main() {
  ivec2 texel = ivec2(vec2(vUv.x, 1.0 - vUv.y) * vec2(textureSize(uPositions, 0)));
  vec2 uv = (vec2(texel) + 0.5) / vec2(textureSize(uPositions, 0));
  vec3 normal = texelFetch(uNormals, texel, 0).xyz;
  vec3 value = mapValue(uv, normal, stepFrom(texel, ivec2(1, 0)), stepFrom(texel, ivec2(0, 1)), vec2(1, 0), vec2(0, 1));
  color = surfaceAt(texel).w < 0.0 ? vec4(0.0) : vec4(value, 1.0);
}
