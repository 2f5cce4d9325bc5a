// Strands as strands/grow.frag.glsl leaves them: a layer for each two points after the root. A point is its offset
// from the root in three signed 16-bit shares of uReach, and a half float.
#include "strands/points.glsl"

precision highp usampler2DArray;

uniform usampler2DArray uRest;
uniform sampler2D uRoots;
uniform float uReach;
// What the half floats are shares of: at the root, which borrows the next point's, and elsewhere.
uniform vec2 uWidths;

uvec2 packedAt(ivec2 strand, int index) {
  int after = max(index - 1, 0);
  uvec4 pair = texelFetch(uRest, ivec3(strand, after >> 1), 0);
  return (after & 1) == 0 ? pair.xy : pair.zw;
}

vec4 restAt(vec3 root, ivec2 strand, int index) {
  uvec2 bits = packedAt(strand, index);
  vec3 offset = vec3(ivec3(bits.x << 16, bits.x, bits.y << 16) >> 16) * (index == 0 ? 0.0 : uReach / 32767.0);
  return vec4(root + offset, unpackHalf2x16(bits.y).y * (index == 0 ? uWidths.x : uWidths.y));
}
