// Moves one point of each strand from where strands/grow.frag.glsl packed it into the points texture.
#include "strands/points.glsl"

precision highp usampler2D;

uniform sampler2D uRoots;
uniform sampler2D uRootNormals;
uniform usampler2D uPair;
uniform int uFirstRow;
uniform float uReach;
// The width at this point, which each strand's own scales.
uniform float uWidth;
out vec4 color;

void main() {
  ivec3 point = pointOfTexel(ivec2(gl_FragCoord.xy));
  uvec4 pair = texelFetch(uPair, point.xy - ivec2(0, uFirstRow), 0);
  uvec2 bits = (point.z & 1) == 1 ? pair.xy : pair.zw;
  vec3 offset = vec3(unpackSnorm2x16(bits.x), unpackSnorm2x16(bits.y).x) * (point.z == 0 ? 0.0 : uReach);
#ifdef ATTRACTS
  float fourth = point.z == 0 ? texelFetch(uRootNormals, point.xy, 0).w : unpackUnorm2x16(bits.y).y * uReach;
#else
  float fourth = unpackHalf2x16(bits.y).y * uWidth;
#endif
  color = vec4(texelFetch(uRoots, point.xy, 0).xyz + offset, fourth);
}
