// A small card of hairs that faces the viewer, wherever the layers are seen edge on and would thin out.
#include "fur/light.glsl"
#include "fur/highlight.glsl"
#include "fur/style.glsl"

// x runs across the card from -1 to 1, and y from root to tip.
in vec3 position;
// The guide and its place in the maps.
in vec3 anchor;
// A step along the surface from the guide, and a random number.
in vec4 scatter;

uniform sampler2D uPositions;
uniform sampler2D uSway;
uniform sampler2D uTipMap;
uniform sampler2D uRootMap;
uniform float uHairTexel;
uniform float uGuardHairs;

// Across the card in hairs, the height, the card's opacity, and a hair's width as a share of its lane.
out vec4 vCard;
out vec4 vColor;

void main() {
  Guide own = loadGuide(guideTexel(anchor.x));
  Style style = loadStyle(own, uWetness);
  vec3 root = texelFetch(uPositions, own.texel, 0).xyz + own.moved + scatter.xyz;
  vec3 view = normalize(uEye - root);
  vec4 tip = textureLod(uTipMap, anchor.yz, 0.0);
  float opacity = (1.0 - smoothstep(0.2, 0.5, abs(dot(view, own.normal) + 0.05))) * step(0.004, tip.a);
  opacity *= step(fract(scatter.w * 31.0) + 1e-3, style.density * style.density) * step(1e-4, own.length);

  float t = position.y;
  vec2 random = fract(scatter.w * vec2(97.0, 59.0)) * 2.0 - 1.0;
  vec3 sway = texelFetch(uSway, own.texel, 0).xyz;
  vec3 hair = hairTangent(own, sway, t);
  vec3 side = cross(hair, view);
  side /= max(length(side), 0.2);
  float wander = dot(wanderAt(style, own.length, t), random) * 1.3 + random.y * t * t * own.length * 0.12;
  float hairWidth = uHairTexel * exp2(style.width * 2.0 - 1.0) * 2.4;
  float halfWidth = min(hairWidth * FIN_HAIRS * 1.2, own.length * 0.4) * (1.0 - style.gather * 0.9 * t);
  vec3 point = root + hairOffset(own, sway, t * (1.0 - 0.2 * style.gather)) + side * (position.x * halfWidth + wander);
  gl_Position = opacity > 0.0 ? uViewProjection * vec4(point, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);

  vec3 albedo = mix(textureLod(uRootMap, anchor.yz, 0.0).rgb, tip.rgb, smoothstep(ROOT_ENDS, TIP_STARTS, t));
  HairLight light = lightHair(own, hair, view, t, albedo, style.density);
  float lanes = (position.x * 0.5 + 0.5 + floor(scatter.w * 512.0)) * FIN_HAIRS;
  vCard = vec4(lanes, t, opacity, min(hairWidth * FIN_HAIRS / max(2.0 * halfWidth, 1e-6), 1.0));
  vColor = vec4(shadeHair(albedo, light.diffuse, highlights(dot(hair, light.halfway)) * light.gloss * 0.7), uGuardHairs);
}
