// A small card of hairs that faces the viewer, wherever the layers are seen edge on and would thin out.
#include "scene/view.glsl"
#include "shells/posed.glsl"
#include "shells/highlight.glsl"
#include "common/bands.glsl"
#include "common/table.glsl"

// x runs across the card from -1 to 1, and y from root to tip. z numbers the cards of an instance.
in vec3 position;
// The anchor has the spring, the place in the maps, and how squarely it stands on the outline. The root has where it
// grows, and a random number.
uniform sampler2D uFins;
vec4 anchor;

uniform sampler2D uTipMap;
uniform sampler2D uRootMap;
uniform float uHairTexel;
uniform float uMaxLength;
uniform float uTrim;
uniform bool uQuick;
uniform sampler2D uPositions;

// Across the card in hairs, the height, the card's opacity, and a hair's width as a share of its lane.
out vec4 vCard;
out vec3 vColor;

void placeCard(ivec2 texel, vec4 root, float opacity) {
  vec3 moved = texelFetch(uDeformation, texel, 0).xyz;
#ifdef RUNTIME
  vec3 middle = texelFetch(uPositions, texel, 0).xyz;
  vec3 place = middle + moved + withSkin(texel, root.xyz - middle);
#else
  vec3 place = root.xyz + moved;
#endif
  vec4 rise = texelFetch(uRise, texel, 0);
  vec4 style = texelFetch(uStyle, texel, 0);
  vec3 arc = texelFetch(uArc, texel, 0).xyz + texelFetch(uWarp, texel, 0).xyz;
  vec4 tip = textureLod(uTipMap, anchor.yz, 0.0);
  vec4 base = textureLod(uRootMap, anchor.yz, 0.0);
  bool grows = tip.a > 0.0 && rise.w > 1e-4 && fract(root.w * 31.0) < base.a * base.a;
  float trimmed = mix(1.0, min(1.0, (tip.a + 0.004) * uMaxLength / max(rise.w, 1e-6)), uTrim);

  float t = position.y * trimmed * (1.0 - 0.2 * style.x - 0.2 * style.w);
  vec2 random = fract(root.w * vec2(97.0, 59.0)) * 2.0 - 1.0;
  vec3 hair = rise.xyz + arc * (2.0 * t);
  hair /= max(length(hair), 1e-9);
  vec3 view = normalize(uEye - place);
  findKeyLight(texel);
  vec3 side = cross(hair, view);
  side /= max(length(side), 0.2);
  float wander = dot(wanderAt(style, rise.w, t).xy, random) * 1.3 + random.y * t * t * rise.w * 0.12;
  float hairWidth = uHairTexel * texelFetch(uGrain, texel, 0).x * 2.2;
  float halfWidth = min(hairWidth * FIN_HAIRS * 1.2, rise.w * 0.4) * (1.0 - style.x * 0.9 * t);
  vec3 point = place + (rise.xyz + arc * t) * t;
  gl_Position = grows ? uViewProjection * vec4(point + side * (position.x * halfWidth + wander), 1.0) : vec4(0, 0, 1e6, 1);

  // A card is drawn over the tips that stand before its roots, so it takes their shade, or it would leave a dark ring.
  float seen = mix(0.58, 0.9, t * t);
  vec3 albedo = uQuick ? tip.rgb : mix(base.rgb, tip.rgb, smoothstep(ROOT_ENDS, TIP_STARTS, seen));
  if (!uQuick) albedo = banded(albedo, seen - 0.12 + random.x * 0.3 * uBanding.x, 0.3, texelFetch(uRootColors, texel, 0).a);
  vec4 light = lightAt(texel, seen);
  float lanes = (position.x * 0.5 + 0.5 + floor(root.w * 512.0)) * FIN_HAIRS;
  vCard = vec4(lanes, position.y, opacity, min(hairWidth * FIN_HAIRS / max(2.0 * halfWidth, 1e-6), 1.0));
  vColor = shadeHair(albedo, light.rgb, highlights(dot(hair, halfwayTo(view))) * light.w * 0.7);
}

void main() {
  int entry = (gl_InstanceID * FIN_BATCH + int(position.z)) * 2;
  anchor = entryOf(uFins, entry);
  ivec2 texel = springTexel(anchor.x);
#ifdef RUNTIME
  float opacity = texelFetch(uKeyDirections, texel, 0).w;
#else
  float opacity = anchor.w;
#endif
  gl_Position = vec4(0, 0, 1e6, 1);
  if (opacity >= 0.05) placeCard(texel, entryOf(uFins, entry + 1), opacity);
}
