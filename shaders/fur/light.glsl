// Light on a hair, after Kajiya and Kay and Banks. It is worked out at vertices: a layer has far fewer of them.
#include "common/encode.glsl"
#include "fur/scene.glsl"
#include "fur/guide.glsl"

uniform sampler2D uVisibility;
uniform float uSheen;
uniform float uWetness;

struct HairLight {
  // Encoded, to multiply the hair's colour by.
  vec3 diffuse;
  // The share of it that comes from the key light, which is what a lock can shade itself from.
  float direct;
  // The strength of the highlights, and the half vector that places them.
  float gloss;
  vec3 halfway;
};

HairLight lightHair(Guide guide, vec3 tangent, vec3 view, float t, vec3 albedo, float density) {
  vec2 visibility = texelFetch(uVisibility, guide.texel, 0).xy;
  float lit = mix(visibility.x, visibility.y, t);
  vec3 normal = guide.normal;

  // Pale hair passes light on, so deep in the coat it keeps its glow and gains colour instead of going grey.
  float depth = (1.0 - t) * sqrt(density) * min(1.0, 0.2 + guide.length * 24.0);
  vec3 absorption = (1.0 - 0.62 * albedo * albedo) * depth;
  float facing = dot(normal, uKeyDirection);
  float wrapped = smoothstep(-0.2 - 0.3 * t, 1.0, facing) * 0.6 + max(facing, 0.0) * 0.4;
  float along = dot(tangent, uKeyDirection);
  float across = sqrt(max(0.0, 1.0 - along * along));
  vec3 key = uKeyColor * lit * wrapped * (0.4 + 0.18 * across) * exp(-absorption * (3.4 - 1.6 * facing));

  vec3 ambient = ambientLight(normal) * pow(vec3(max(guide.open, 0.03)), 1.3 - 0.75 * albedo) * exp(-absorption * 2.8);

  // Light from behind shines through the tips where the coat is seen edge on.
  float edge = 1.0 - abs(dot(normal, view));
  float through = edge * edge * t * t * guide.open;
  vec3 rim = uRimColor * smoothstep(-0.25, 0.8, dot(normal, uRimDirection)) * (through * 1.15 + 0.06 * t);
  rim += uKeyColor * visibility.y * through * smoothstep(0.0, 1.0, -dot(view, uKeyDirection)) * 1.4;

  HairLight light;
  vec3 total = key + ambient + rim;
  light.diffuse = encodeLight(total * (1.0 - 0.55 * uWetness));
  light.direct = key.g / (total.g + 1e-4);
  light.gloss = (uSheen + uWetness * 1.3) * lit * smoothstep(-0.15, 0.5, facing) * exp(-depth * 2.5) * 0.3;
  light.halfway = (view + uKeyDirection) / max(length(view + uKeyDirection), 1e-4);
  return light;
}
