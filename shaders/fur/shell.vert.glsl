// One instance a layer, all from the same vertex buffer. A layer stands for the slab of coat around it.
#include "fur/light.glsl"
#include "fur/highlight.glsl"
#include "fur/style.glsl"

in vec3 position;
in vec4 uvs;
in vec2 pattern;
in vec3 tangent;
in float guide;

uniform sampler2D uSway;
uniform float uLayers;
uniform float uFirstLayer;
// Where in its slab each layer stands. Refining a still picture sweeps it.
uniform float uPhase;
uniform float uMaxLength;
uniform float uHairTexel;
uniform float uSharpness;
// 0 where length is read at vertices only.
uniform float uTrim;

// The place in the lock pattern, in its texels, and how far a view ray moves in it while crossing the slab.
out vec4 vPattern;
// The place in the maps, the height in the coat, and the length here.
out vec4 vCoat;
out vec4 vLight;
// The slab's thickness, its optical depth, the hair pattern's scale and its level of detail.
out vec4 vSlab;
#ifdef DETAIL
out vec4 vWander;
out vec4 vGloss;
out vec4 vLock;
#else
out vec4 vQuick;
#endif

// Short fur needs fewer layers, and so does fur that is only a few pixels deep.
float layersFor(float reach, float pixelsPerUnit) {
  float share = clamp(sqrt(reach / uMaxLength) * 1.2, 0.25, 1.0);
  return min(uLayers * share, max(3.0, reach * pixelsPerUnit));
}

void main() {
  Guide own = loadGuide(guideTexel(guide));
  Style style = loadStyle(own, uWetness);
  vec3 root = position + own.moved;
  float pixelsPerUnit = uFocalPixels / max(distance(uEye, root), 1e-3);
  float layer = uFirstLayer + float(gl_InstanceID) + uPhase;
  float slab = 1.0 / layersFor(own.length, pixelsPerUnit);
  float height = layer * slab;
  float t = min(height, 1.0);

  vec3 sway = texelFetch(uSway, own.texel, 0).xyz;
  vec3 bent = hairOffset(own, sway, t);
  vec3 warp = (bent - hairOffset(own, vec3(0.0), t)) * (1.0 - SWAY_IN_GEOMETRY);
  warp -= own.normal * dot(warp, own.normal);
  vec3 point = root + bent - warp + own.normal * 2e-4;
  gl_Position = uViewProjection * vec4(point, 1.0);
  // With no hair this high on any triangle around it, the vertex leaves the view and takes them along.
  if (own.longest <= 0.0 || layer > layersFor(own.longest, pixelsPerUnit) + 1.0) gl_Position.z = 1e4 * abs(gl_Position.w);

  vec3 hair = hairTangent(own, sway, t);
  vec3 view = normalize(uEye - point);
  float toTexels = LOCK_SPACING / uLockSize;
  mat3x2 flatten = transpose(mat2x3(tangent, cross(own.normal, tangent)));
  vec3 ray = view * dot(hair, own.normal) / max(dot(view, own.normal), 0.25);
  vec2 stride = flatten * (ray - hair) * own.length * slab;
  vPattern = vec4(pattern - flatten * warp, stride) * toTexels;
  vCoat = vec4(uvs.xy, height, own.length / uMaxLength * uTrim);

  vec2 wander = wanderAt(style, own.length, t);
  vec2 wanderRate = (wanderAt(style, own.length, t + 0.02) - wander) * 50.0;
  float hairTexel = uHairTexel * exp2(style.width * 2.0 - 1.0);
  float path = (length(stride) + length(wanderRate) * slab * 0.5) / hairTexel;
  float blur = max(1.0 / (pixelsPerUnit * hairTexel), path / STRIDE_TAPS) * uSharpness;
  // Opacity follows the distance travelled among the hairs, so it is the same for any number of layers.
  float opticalDepth = (path * 0.42 * hairTexel / uHairTexel + slab * 9.0);
  vSlab = vec4(slab, opticalDepth, 1.0 / (toTexels * hairTexel * PATCH_SIZE), log2(max(blur, 1.0)));

  vec4 maps[5];
  maps[3] = texelFetch(uGuideMaps[3], own.texel, 0);
  maps[4] = texelFetch(uGuideMaps[4], own.texel, 0);
  vec3 albedo = mix(rootColorOf(maps), tipColorOf(maps), smoothstep(ROOT_ENDS, TIP_STARTS, t));
  HairLight light = lightHair(own, hair, view, t, albedo, style.density);
  float gather = style.gather * 0.94;
#ifdef DETAIL
  vLight = vec4(light.diffuse, gather);
  vWander = vec4(wander, wanderRate * slab) * toTexels;
  float toTilt = 1.0 / (toTexels * max(own.length, 1e-4));
  vGloss = vec4(flatten * light.halfway * toTilt, dot(hair, light.halfway), light.gloss);
  vec3 key = uKeyDirection - hair * dot(hair, uKeyDirection);
  vLock = vec4(flatten * key * light.direct, style.scraggle * t * min(own.length / uLockSize, 1.0), style.fineGather);
#else
  vec2 gloss = highlights(dot(hair, light.halfway)) * light.gloss * 0.8;
  vec3 toRoot = (albedo + 0.12) / (tipColorOf(maps) + 0.12);
  vLight = vec4((light.diffuse + uGlossColor * gloss.y * 0.75) * toRoot, gather);
  vSlab.y *= style.density * style.density;
  vQuick = vec4(wander * toTexels, gloss.x * 0.42, 0.0);
#endif
}
