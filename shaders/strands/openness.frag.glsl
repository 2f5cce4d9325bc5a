#include "strands/sky.glsl"
#include "strands/shown-points.glsl"

// The first point that is measured, and how far it is to each next one.
uniform vec2 uMeasuredPoints;
out vec4 color;

void main() {
  vec3 outward;
  ivec3 at = pointOfTexel(ivec2(gl_FragCoord.xy));
  int index = int(uMeasuredPoints.x + float(at.z) * uMeasuredPoints.y + 0.5);
  vec2 open = opennessAt(shownAt(rootOf(at.xy), at.xy, index).xyz, outward);
  color = vec4(outward * 0.5 + 0.5, (floor(open.x * 15.0 + 0.5) * 16.0 + floor(open.y * 15.0 + 0.5)) / 255.0);
}
