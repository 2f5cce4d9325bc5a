#include "shells/spring-texel.glsl"
#include "scene/view.glsl"
#include "strands/sky.glsl"

in vec3 position;
in vec3 normal;
in vec4 uvs;
in float spring;
uniform sampler2D uDeformation;
uniform sampler2D uGrowth;
uniform sampler2D uVisibility;
uniform sampler2D uTipMap;
uniform float uMeasured;

out vec3 vPoint;
// The key light and the sky that the skin was drawn with, the share of the key that it had, and the sky under hair.
out vec4 vLight;
out vec3 vDepth;

void main() {
  ivec2 texel = springTexel(spring);
  vec4 growth = texelFetch(uGrowth, texel, 0);
  vec3 point = position + texelFetch(uDeformation, texel, 0).xyz;
  gl_Position = uViewProjection * vec4(point, 1.0);
  vPoint = point + growth.xyz * 0.003;
  float key = uKeyColor.g * 0.42 * max(dot(normal, uKeyDirection) * 0.8 + 0.2, 0.0);
  float sky = ambientLight(growth.xyz).g * 0.85;
  float open = growth.w;
  if (uMeasured != 0.0) {
    vec3 outward;
    open = min(open, 0.1 + dot(opennessAt(point + growth.xyz * 0.002, outward), vec2(1.25, 0.75)) * 1.15);
  }
  vDepth = -2.2 * log(max(textureLod(uTipMap, uvs.xy, 0.0).rgb, 0.02));
  vLight = vec4(key, sky * growth.w, texelFetch(uVisibility, texel, 0).x, sky * open);
}
