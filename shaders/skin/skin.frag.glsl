#include "skin/skin-light.glsl"
#include "skin/coat-floor.glsl"
#include "skin/glints.glsl"

uniform sampler2D uTipMap;
uniform sampler2D uRootMap;
uniform sampler2D uSkinMap;
uniform sampler2D uPaint;
uniform sampler2D uNormalMap;
uniform sampler2D uRoughnessMap;
uniform bool uTextured;
uniform bool uQuick;
uniform vec3 uMaterialColor;
uniform vec3 uSkinColor;
uniform float uModelSkin;
// The centre and radius of each eye.
uniform vec4 uEyes[2];
// The groom's own, though its shells may be cut short.
uniform float uFullLength;
// 0 when the fur is hidden, and less than 1 under sparse strands.
uniform float uCovered;
// For all but the first groom: only its cover is drawn, and blended over the skin.
uniform bool uCoverOnly;

in vec4 vUvs;
in vec4 vSkinLight;
in vec3 vFurLight;
in vec4 vRest;
in vec4 vNormal;
in vec3 vView;
in vec2 vTextureUv;
out vec4 color;

vec4 mappedLight() {
#if defined(NORMAL_MAP) || defined(ROUGHNESS_MAP)
  vec3 normal = vNormal.xyz / max(length(vNormal.xyz), 1e-4);
  float roughness = USUAL_ROUGHNESS;
#ifdef NORMAL_MAP
  // The ways in which u and v grow, from how they and the surface change from pixel to pixel.
  mat2x3 across = mat2x3(cross(dFdy(vView), normal), cross(normal, dFdx(vView)));
  across *= -sign(dot(cross(dFdx(vView), dFdy(vView)), normal));
  vec3 u = across * vec2(dFdx(vTextureUv.x), dFdy(vTextureUv.x));
  vec3 v = -across * vec2(dFdx(vTextureUv.y), dFdy(vTextureUv.y));
  vec3 bent = texture(uNormalMap, vTextureUv).xyz * 2.0 - 1.0;
  normal = normalize(normal * max(bent.z, 0.05) + u * (bent.x / max(length(u), 1e-20)) + v * (bent.y / max(length(v), 1e-20)));
#endif
#ifdef ROUGHNESS_MAP
  roughness = texture(uRoughnessMap, vTextureUv).g;
#endif
  return skinLight(normal, normalize(vView), vRest.w, vNormal.w, roughness);
#else
  return vSkinLight;
#endif
}

// An eye is often only painted on a flat face, so it is given the curve of a ball.
vec3 wetLight(float gloss) {
  vec3 view = normalize(vView);
  vec3 normal = vNormal.xyz / max(length(vNormal.xyz), 1e-4);
  vec4 eye = distance(vRest.xyz, uEyes[0].xyz) < distance(vRest.xyz, uEyes[1].xyz) ? uEyes[0] : uEyes[1];
  vec3 offset = (vRest.xyz - eye.xyz) / max(eye.w, 1e-6);
  float within = 1.0 - smoothstep(0.9, 1.3, length(offset));
  vec3 dome = normalize(mix(normal, normalize(normal + view * 0.8 + 1e-4), within) + (offset - normal * dot(offset, normal)) * (0.9 * within));
  float damp = pow(max(dot(reflect(-view, normal), uKeyDirection), 1e-3), 14.0) * vRest.w * 0.12;
  return mix(uKeyColor * damp * gloss, glintsOn(dome, view, vRest.w, vNormal.w), smoothstep(0.6, 1.0, gloss));
}

void main() {
  vec4 root = texture(uRootMap, vUvs.xy);
  vec4 tip = texture(uTipMap, vUvs.xy);
  vec3 paint = texture(uPaint, vUvs.zw).rgb;
  vec4 light = mappedLight();
  vec4 under = coatFloor(root, tip, uFullLength, uQuick);
  float cover = under.a * uCovered;
  color = vec4(under.rgb * vFurLight, uCoverOnly ? cover * float(gl_FrontFacing) : 1.0);
  if (!uCoverOnly && (cover < 1.0 || !gl_FrontFacing)) {
    // A painted model shows its paint; otherwise its colours only tint the skin.
    vec3 skin = mix(uSkinColor, paint * (uTextured ? uMaterialColor : uSkinColor), uModelSkin);
    vec2 finish = textureLod(uSkinMap, vUvs.xy, 0.0).xy;
    skin = mix(skin, root.rgb, finish.x);
    vec3 shown = skin * light.rgb + light.w * (1.0 - finish.y);
    if (finish.y > 0.0) shown = max(shown, encodeLight(wetLight(finish.y)) + shown * 0.5);
    color.rgb = gl_FrontFacing ? mix(shown, color.rgb, cover) : skin * 0.3;
  }
}
