// The surface at one height in the coat: the body's shadow caster, or at height 0 the skin's depth.
#include "fur/guide.glsl"
#include "fur/guide-texel.glsl"

in vec3 position;
in float guide;
uniform mat4 uProjection;
uniform float uHeight;

void main() {
  Guide own = loadGuide(guideTexel(guide));
  gl_Position = uProjection * vec4(position + own.moved + hairOffset(own, vec3(0.0), uHeight), 1.0);
}
