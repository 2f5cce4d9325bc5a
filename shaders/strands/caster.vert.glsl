// A strand as a line in a map of depths.
#include "strands/curve.glsl"

uniform mat4 uProjection;

void main() {
  Curve curve = findCurve();
  gl_Position = curve.width > 0.0 ? uProjection * vec4(curve.position, 1.0) : vec4(0, 0, 2, 1);
}
