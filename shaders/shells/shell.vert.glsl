// One instance a shell, all from the same vertex buffer. A shell stands for the SLABS layers of coat around it.
#include "scene/view.glsl"
#include "shells/posed.glsl"

in vec3 position;
in vec4 uvs;
in vec2 pattern;
in vec3 tangent;
in float spring;

uniform float uFirstShell;
// Where among its slabs each shell stands. Refining a still picture sweeps it.
uniform float uPhase;
uniform float uMaxLength;
uniform float uHairTexel;
uniform float uSharpness;
// 0 where length is read at vertices only.
uniform float uTrim;

// The place in the lock pattern, in its texels, and how far the warp moves it across the shell.
out vec4 vPattern;
// The pixels that a hair crosses from the bottom of the shell to its top, the most texels that this may come to,
// and how far the middle of the slabs is above the shell.
out vec4 vRun;
// The place in the maps, the height in the coat, and the length here.
out vec4 vFur;
// The light, and how far locks gather.
out vec4 vLight;
// A slab's optical depth, and the hair pattern's scale and level of detail.
out vec3 vGrain;
out vec3 vSlab;
#ifdef DETAIL
out vec4 vWander;
out vec4 vGloss;
out vec4 vLock;
#endif

// How far a short step moves a point across the screen.
vec2 inPixels(vec3 step, vec3 toEye) {
  mat3 rows = transpose(mat3(uViewProjection));
  vec3 ahead = normalize(rows[2]);
  float depth = dot(toEye, ahead);
  step -= toEye * (dot(step, ahead) / depth);
  vec2 scales = vec2(length(cross(rows[0], ahead)), length(cross(rows[1], ahead)));
  return vec2(dot(step, rows[0]), dot(step, rows[1])) * uFocalPixels / (scales * abs(depth));
}

void placeVertex(ivec2 texel, vec4 warp, float layer) {
  vec4 rise = texelFetch(uRise, texel, 0);
  vec4 arc = texelFetch(uArc, texel, 0);
  vec4 style = texelFetch(uStyle, texel, 0);
  vec4 grain = texelFetch(uGrain, texel, 0);
  vec3 normal = texelFetch(uGrowth, texel, 0).xyz;
  float reach = rise.w;
  float slab = arc.w;
  float bottom = grain.z + layer * slab;
  float t = bottom + (min(bottom + slab * SLABS, 1.0) - bottom) * mix(0.1, 0.9, uPhase);
  t = min(t, 1.0);

  vec3 point = position + texelFetch(uDeformation, texel, 0).xyz + (rise.xyz + arc.xyz * t) * t + normal * 2e-4;
  gl_Position = uViewProjection * vec4(point, 1.0);

  vec3 hair = rise.xyz + (arc.xyz + warp.xyz) * (2.0 * t);
  vec3 toEye = uEye - point;
  float range = length(toEye);
  float facing = dot(toEye, normal) / range;
  // A ray that grazes a shell leaves it again before it reaches the slabs below.
  float thickness = slab * mix(1.0, SLABS, smoothstep(-0.1, 0.25, facing));
  float toTexels = LOCK_SPACING / uLockSize;
  vec3 across = withSkin(texel, tangent);
  mat2x3 axes = mat2x3(across, cross(normal, across));
  vec2 stride = (toEye * dot(hair, normal) / (max(facing, 0.25) * range) - hair) * axes;
  vec2 warped = warp.xyz * axes * t;
  vPattern = vec4(pattern - warped * t, warped * (2.0 * thickness)) * toTexels;
  vRun.xy = inPixels(rise.xyz + arc.xyz * (2.0 * t), toEye) * thickness;
  vRun.zw = vec2(length(stride) * thickness * toTexels * 1.6 + 3.0, (bottom - t) / (slab * SLABS) + 0.5);
  vFur = vec4(uvs.xy, t, reach / uMaxLength * uTrim - 0.004);

  vec4 wander = wanderAt(style, reach, t);
  float hairTexel = uHairTexel * grain.x;
  float path = (length(stride) + length(wander.zw) * 0.5) * slab / hairTexel;
  float blur = max(range / (uFocalPixels * hairTexel), path / STRIDE_TAPS) * uSharpness;
  // The phase rounds the level of detail each way in turn, so averaged frames blend two levels and a lone one reads one.
  float level = max(log2(max(blur, 1e-3)), 0.0) + uPhase - 0.5;
  // The outer shells' outlines are left to the fins.
  float kept = 1.0 - 0.85 * smoothstep(0.45, 0.8, t) * (1.0 - smoothstep(0.05, 0.45, facing));
  // Opacity follows the distance travelled among the hairs, so it is the same for any number of layers.
  vGrain = vec3((path * 0.42 + slab * 11.0) * kept, 1.0 / (toTexels * hairTexel * PATCH_SIZE), level);
  vec4 inner = texelFetch(uInnerLight, texel, 0);
  vec4 outer = texelFetch(uOuterLight, texel, 0);
  vec4 light = lightBetween(inner, outer, t);
  vSlab = vec3(thickness, 0.0, (outer.g - inner.g) * thickness / ((1.0 - INNER_HEIGHT) * light.g + 1e-3));
  vLight = vec4(light.rgb, style.x * 0.94);

#ifdef DETAIL
  findKeyLight(texel);
  vec3 along = hair / max(length(hair), 1e-9);
  vec3 halfway = halfwayTo(toEye / range);
  vWander = vec4(wander.xy, wander.zw * thickness) * toTexels;
  vGloss = vec4(halfway * axes / (toTexels * max(reach, 1e-4)), dot(along, halfway), light.w);
  // A lock is shaded from above where the key light does not reach it.
  vec3 source = mix(uUp * 0.6, uKeyDirection, smoothstep(-0.3, 0.2, dot(normal, uKeyDirection)));
  vLock = vec4((source - along * dot(along, source)) * axes, style.z * t * min(reach / uLockSize, 1.0), style.y);
#ifdef BANDED
  vSlab.y = texelFetch(uRootColors, texel, 0).a;
#endif
#else
  vPattern.xy -= wander.xy * toTexels * 0.6;
  vGrain.x *= grain.y * grain.y * 0.55;
#endif
}

void main() {
  ivec2 texel = springTexel(spring);
  vec4 warp = texelFetch(uWarp, texel, 0);
  float layer = (uFirstShell + float(gl_InstanceID)) * SLABS;
  // With no hair to see this high on any triangle around it, the vertex leaves the view and takes them along.
  gl_Position = vec4(0.0, 0.0, 1e6, 1.0);
  if (layer + 1.0 <= warp.w) placeVertex(texel, warp, layer);
}
