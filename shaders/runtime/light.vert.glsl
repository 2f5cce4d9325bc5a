// A point at each spring's tip, for three to find its lamps and shadows at. What it hands on is in view space.
#include <common>
#include <shadowmap_pars_vertex>
#include "runtime/point.glsl"

uniform sampler2D uPositions;
uniform sampler2D uDeformation;
uniform sampler2D uGrowth;
uniform sampler2D uGrain;
uniform sampler2D uRise;
uniform sampler2D uArc;
uniform sampler2D uWarp;
uniform vec3 uEye;

out vec3 vViewPosition;
flat out vec4 vGrowth;
// The way that the hair runs deep in the coat and at its tip; with them, its density and length.
flat out vec4 vInner;
flat out vec4 vOuter;
flat out float vFinOpacity;

// How far a fin's root can be from its spring.
const float FIN_SPREAD = 0.05;

// The twin of Fins.choose, since here no pose is known outside the GPU.
float finOpacity(float facing, vec4 mvPosition, float reach) {
  mat4 rows = transpose(projectionMatrix);
  vec4 clip = projectionMatrix * mvPosition;
  float radius = (2.0 * reach + FIN_SPREAD) * length(modelViewMatrix[0].xyz);
  vec2 slack = radius * (vec2(length(rows[0].xyz), length(rows[1].xyz)) + length(rows[3].xyz));
  bool isInView = all(lessThan(abs(clip.xy), clip.w + slack));
  return isInView ? 1.0 - smoothstep(0.18, 0.42, abs(facing + 0.06)) : 0.0;
}

void main() {
  ivec2 size = textureSize(uPositions, 0);
  ivec2 texel = ivec2(gl_VertexID % size.x, gl_VertexID / size.x);
  vec4 growth = texelFetch(uGrowth, texel, 0);
  vec4 rise = texelFetch(uRise, texel, 0);
  vec3 arc = texelFetch(uArc, texel, 0).xyz;
  vec4 moved = texelFetch(uDeformation, texel, 0);
  vec3 root = texelFetch(uPositions, texel, 0).xyz + moved.xyz;
  // Clear of the spring's own part of the caster, whose shade the depth in the coat accounts for.
  vec3 tip = root + rise.xyz + arc + growth.xyz * 0.012;
  vec4 worldPosition = modelMatrix * vec4(tip, 1.0);
  vec4 mvPosition = modelViewMatrix * vec4(tip, 1.0);
  mat3 toView = mat3(modelViewMatrix);
  vec3 transformedNormal = normalize(toView * growth.xyz + 1e-12);
#include <shadowmap_vertex>

  arc += texelFetch(uWarp, texel, 0).xyz;
  vViewPosition = -mvPosition.xyz;
  vGrowth = vec4(transformedNormal, growth.w);
  vInner = vec4(normalize(toView * (rise.xyz + arc * 2.0 * INNER_HEIGHT + growth.xyz * 1e-6) + 1e-12), texelFetch(uGrain, texel, 0).y);
  vOuter = vec4(normalize(toView * (rise.xyz + arc * 2.0 + growth.xyz * 1e-6) + 1e-12), rise.w);
  vFinOpacity = moved.w > 0.5 ? 0.0 : finOpacity(dot(normalize(uEye - root), growth.xyz), mvPosition, rise.w);
  standOnTexel(gl_VertexID, size);
}
