#include "strands/sky.glsl"

uniform sampler2D uPoints;
out vec4 color;

void main() {
  color = vec4(opennessAt(texelFetch(uPoints, ivec2(gl_FragCoord.xy), 0).xyz), 0.0, 1.0);
}
