// Bare skin, the dark floor of the coat, and the glossy parts that grow no fur.
#include "common/encode.glsl"
#include "fur/scene.glsl"

uniform sampler2D uTipMap;
uniform sampler2D uRootMap;
uniform sampler2D uTint;
uniform sampler2D uTexture;
uniform bool uTextured;
uniform vec3 uMaterialColor;
uniform vec3 uSkinColor;
uniform float uModelColor;
uniform float uMaxLength;
uniform float uWetness;
// 0 when the fur is hidden.
uniform float uCovered;

in vec3 vPoint;
in vec3 vNormal;
in vec4 vUvs;
in vec3 vExposure;
out vec4 color;

void main() {
  vec3 view = normalize(uEye - vPoint);
  vec3 normal = vNormal / max(length(vNormal), 1e-4) * (gl_FrontFacing ? 1.0 : -1.0);
  vec4 root = texture(uRootMap, vUvs.xy);
  vec4 tip = texture(uTipMap, vUvs.xy);
  vec3 tint = texture(uTint, vUvs.xy).rgb;
  vec3 painted = texture(uTexture, vec2(vUvs.z, 1.0 - vUvs.w)).rgb * uMaterialColor;
  float glossy = vExposure.z;
  float lit = gl_FrontFacing ? vExposure.x : 0.0;

  // A painted model shows its paint; otherwise the tint only colours the skin.
  vec3 skin = mix(uSkinColor, uTextured ? painted : uSkinColor * tint, uModelColor);
  float reach = tip.a * uMaxLength;
  float cover = smoothstep(0.0, 0.75, root.a) * smoothstep(0.0, 0.0008, reach) * uCovered * float(gl_FrontFacing);
  vec3 albedo = mix(mix(skin, root.rgb, glossy), mix(tip.rgb, root.rgb, min(1.0, 0.15 + reach * 45.0)), cover);

  // Red light travels furthest under the skin, so it wraps furthest into the shade.
  float facing = dot(normal, uKeyDirection);
  vec3 wrap = mix(vec3(0.5, 0.22, 0.15), vec3(0.1), glossy);
  vec3 scattered = pow(vec3(max(lit, 1e-3)), vec3(0.7, 1.0, 1.1));
  vec3 light = uKeyColor * 0.5 * scattered * max((facing + wrap) / (1.0 + wrap), 0.0) + ambientLight(normal) * vExposure.y;
  float edge = 1.0 - clamp(dot(normal, view), 0.0, 1.0);
  float fresnel = edge * edge * edge;
  light += uRimColor * fresnel * max(dot(normal, uRimDirection) + 0.2, 0.0) * 0.5 * (1.0 - cover) * vExposure.y;
  light *= exp(-cover * min(1.0, 0.1 + reach * 22.0) * 2.6 * (1.0 - 0.62 * albedo * albedo)) * (1.0 - 0.5 * uWetness * cover);

  vec3 mirrored = reflect(-view, normal);
  float toKey = dot(mirrored, uKeyDirection);
  vec3 sheen = uKeyColor * lit * (0.035 + 0.1 * uWetness) * pow(max(toKey, 1e-3), 9.0 + 40.0 * uWetness) +
    ambientLight(mirrored) * fresnel * 0.12 * vExposure.y;
  // A wet part mirrors the lamps themselves, which is what brings an eye to life.
  vec3 fill = normalize(view - uKeyDirection * 0.55 - uUp * 0.1);
  vec3 glints = uKeyColor * smoothstep(0.955, 0.975, toKey) * (0.45 + 0.55 * lit) * 0.8 +
    uSkyColor * smoothstep(0.98, 0.992, dot(mirrored, fill)) * 0.5 +
    uSkyColor * smoothstep(0.0, 0.9, dot(mirrored, uUp)) * (0.035 + 0.4 * fresnel) * vExposure.y;
  color = vec4(encodeLight(pow(max(albedo, 1e-4), vec3(2.2)) * light + mix(sheen * (1.0 - cover), glints, glossy)), 1.0);
}
