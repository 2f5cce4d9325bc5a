// The interactive shading of a shell: one scale of lock, and light from the vertices.
#include "shells/hairs.glsl"
#include "shells/lock.glsl"
#include "shells/slabs.glsl"

uniform sampler2D uTipMap;
uniform float uVariation;
uniform float uMapSize;

in vec4 vFur;
in vec4 vLight;
in vec3 vGrain;
in vec3 vSlab;
out vec4 color;

float opacity = 0.0;
float tone = 0.0;

// Adds the hair that is `depth` times the shell's thickness above it.
void meetHair(float depth, vec2 stride, float trim) {
  float t = (vFur.z + vSlab.x * depth) * trim;
  Lock lock = lockAt(vPattern.xy + stride * depth);
  float spread = max(1.0 - vLight.w * t, 0.06);
  vec2 fromMiddle = lock.offset / spread;
  vec2 hair = hairsAt(vec3(fromMiddle * vGrain.y + lock.random, t * PATCH_LAYERS - 0.5), vGrain.z);
  float cover = min(hair.x * vGrain.x * insideLock(fromMiddle / lock.radius, spread), 1.0);
  float shown = t < 1.0 ? (1.0 - opacity) * cover : 0.0;
  opacity += shown;
  tone += ((hair.y - 0.5 * hair.x) * 1.4 * uVariation + vSlab.z * depth) * shown;
}

void main() {
  float depth = fract(dot(gl_FragCoord.xy, vec2(0.754878, 0.56984))) / SLABS - vRun.w;
  vec4 tip = texelFetch(uTipMap, ivec2(fract(vFur.xy) * uMapSize), 0);
  float trim = max(1.0, max(vFur.w, 0.003) / (tip.a + 1e-6));
  vec2 stride = strideOfRay();
  #define MEET(top) meetHair(top - depth, stride, trim);
  EACH_SLAB(MEET)
  color = vec4(tip.rgb * vLight.rgb * (1.0 + tone / (opacity + 1e-6)), opacity);
}
