// The scene's lamps, shadows and environment on each spring's hair. three walks the lamps and calls RE_Direct for each.
#include <common>
#include <envmap_common_pars_fragment>
#include <envmap_physical_pars_fragment>
#include <lights_pars_begin>
#include <shadowmap_pars_fragment>
#include "shells/hair-light.glsl"

uniform sampler2D uRootColors;
uniform sampler2D uTipColors;
uniform mat3 uViewToStage;
in vec3 vViewPosition;
flat in vec4 vGrowth;
flat in vec4 vInner;
flat in vec4 vOuter;
flat in float vFinOpacity;

layout(location = 1) out vec4 outerLight;
// Where most of the light comes from, for the highlights, and the opacity of the spring's fins.
layout(location = 2) out vec4 keyDirection;

// What lights a matte skin in three as brightly as a lamp or a sky of 1 does in the viewport.
const float LAMP = 0.42 * PI;
const float SKY = 0.9 * PI;

LitHair inner;
LitHair outer;
vec3 innerSum = vec3(0.0);
vec3 outerSum = vec3(0.0);
vec3 keySum = vec3(0.0);
float glossSum = 0.0;

void addLamp(vec3 color, vec3 direction) {
  color /= LAMP;
  innerSum += color * (frontLight(inner, direction) + backLight(inner, direction));
  outerSum += color * (frontLight(outer, direction) + backLight(outer, direction));
  float gloss = glossToward(outer, direction);
  float power = max3(color) * gloss * gloss;
  glossSum += power;
  keySum += direction * power * power;
}

#if NUM_RECT_AREA_LIGHTS > 0
void addPanel(RectAreaLight panel) {
  vec3 toward = panel.position + vViewPosition;
  vec3 area = 4.0 * cross(panel.halfWidth, panel.halfHeight);
  vec3 direction = normalize(toward);
  addLamp(panel.color * max(dot(area, direction), 0.0) / (dot(toward, toward) + length(area) / PI), direction);
}
#endif

#define RE_Direct(lamp, a, b, c, d, e, f) addLamp(lamp.color, lamp.direction)
#define RE_Direct_RectArea(panel, a, b, c, d, e, f) addPanel(panel)
#define RE_IndirectDiffuse

vec4 finish(LitHair hair, vec3 light, vec3 sky, vec3 key, vec3 tip) {
  vec3 encoded = encodeWetLight(light + sky * skyLight(hair));
  float gloss = encodeLight(vec3(glossSum)).x / max(max3(encoded), 1e-3);
  return finishLight(hair, encoded, gloss, normalize(hair.view + key + 1e-6), tip);
}

void main() {
  vec4 root = texelFetch(uRootColors, ivec2(gl_FragCoord.xy), 0);
  vec3 tip = texelFetch(uTipColors, ivec2(gl_FragCoord.xy), 0).rgb;
  vec3 normal = vGrowth.xyz;
  vec3 view = isOrthographic ? vec3(0, 0, 1) : normalize(vViewPosition);
  float thickness = coatThickness(vInner.w, vOuter.w);
  inner = litHair(root, tip, vGrowth, vInner.xyz, view, thickness, INNER_HEIGHT);
  outer = litHair(root, tip, vGrowth, vOuter.xyz, view, thickness, 1.0);

#include <lights_fragment_begin>
#if defined(USE_ENVMAP) && (defined(ENVMAP_TYPE_PMREM) || defined(ENVMAP_TYPE_CUBE_UV))
  vec3 around = getIBLIrradiance(normal);
  irradiance += around;
  // An environment has no one lamp, so its sheen is taken to come from above.
  glossSum += max3(around) / SKY * 0.5;
#endif
  vec3 key = normalize(keySum + (viewMatrix[1].xyz + view * 0.5) * 1e-4);
  gl_FragColor = finish(inner, innerSum, irradiance / SKY, key, tip);
  outerLight = finish(outer, outerSum, irradiance / SKY, key, tip);
  keyDirection = vec4(normalize(uViewToStage * key), vFinOpacity);
}
