// Lays a set's strands out in a points texture, for deformers to move or for other strands to clump to.
#include "strands/rest.glsl"

uniform sampler2D uRootNormals;
// An attractor's root holds its id where a width would be, and its other points its length.
uniform bool uAttracts;
out vec4 color;

void main() {
  ivec3 point = pointOfTexel(ivec2(gl_FragCoord.xy));
  color = restAt(texelFetch(uRoots, point.xy, 0).xyz, point.xy, point.z);
  if (!uAttracts) return;
  color.w = point.z == 0 ? texelFetch(uRootNormals, point.xy, 0).w : unpackUnorm2x16(packedAt(point.xy, 1).y).y * uReach;
}
