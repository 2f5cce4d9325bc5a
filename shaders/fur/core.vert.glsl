// Depth for the part of the coat that no light gets through. Layers are drawn in order of height, not distance,
// so without it the tips of a shoulder would show through the roots of a cheek in front of them.
#include "fur/scene.glsl"
#include "fur/guide.glsl"
#include "fur/style.glsl"

in vec3 position;
in float guide;
uniform sampler2D uSway;
uniform float uWetness;

void main() {
  Guide own = loadGuide(guideTexel(guide));
  Style style = loadStyle(own, uWetness);
  float height = 0.55 * smoothstep(0.5, 1.0, style.density) * (1.0 - 0.45 * style.gather);
  vec3 sway = texelFetch(uSway, own.texel, 0).xyz * SWAY_IN_GEOMETRY;
  vec3 point = position + own.moved + hairOffset(own, sway, height);
  // Moved away along the view ray, so that it does not hide its own inner layers.
  gl_Position = uViewProjection * vec4(point + normalize(point - uEye) * (own.longest * 0.6 + 0.004), 1.0);
}
