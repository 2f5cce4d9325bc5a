// A SOLID strand is as narrow as the hair, and either covers a pixel or misses it. Any other is blended.
#include "common/encode.glsl"

uniform vec2 uPadding;
uniform float uDitherShift;
in vec3 vColor;
in vec3 vAcross;
out vec4 color;

void main() {
  // With padding, the overlap of the hair and a pixel; without, the hair spread over the ribbon.
  float cover = min(vAcross.y, 1.0);
#ifndef LINES
  cover = min(cover, max(vAcross.z * 0.5 - abs(vAcross.x), 1.0 - uPadding.y));
#endif
#ifdef SOLID
#ifdef LINES
  if (cover <= dither(gl_FragCoord.xy, uDitherShift + gl_FragCoord.z * 9173.0)) discard;
#endif
  cover = 1.0;
#endif
  color = vec4(vColor, cover);
}
