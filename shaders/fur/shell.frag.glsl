// How much hair a view ray meets in one slab. DETAIL adds the finer locks, root colours and per-pixel highlights.
#include "common/encode.glsl"
#include "fur/highlight.glsl"

uniform sampler2D uTipMap;
uniform sampler2D uRootMap;
uniform sampler2D uLocks;
uniform sampler2DArray uHairs;
uniform float uDitherShift;
uniform float uVariation;

in vec4 vPattern;
in vec4 vCoat;
in vec4 vLight;
in vec4 vSlab;
#ifdef DETAIL
in vec4 vWander;
in vec4 vGloss;
in vec4 vLock;
#else
in vec4 vQuick;
#endif
out vec4 color;

struct Lock {
  vec2 offset;
  float radius;
  // Each from -1 to 1. As a complex number, it turns and scales the lock's wander.
  vec2 random;
};

Lock lockAt(vec2 at) {
  vec2 cell = floor(at);
  vec4 texel = texelFetch(uLocks, ivec2(cell) & (LOCK_PATTERN_SIZE - 1), 0);
  return Lock(texel.xy * 255.0 - 128.5 + (at - cell), texel.z * 63.75, fract(texel.w * vec2(97.4, 59.9)) * 2.0 - 1.0);
}

vec2 turn(vec2 a, vec2 b) {
  return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// 1 inside a lock that has narrowed to `spread` of its width, 0 in the gap around it. Wide locks have no gap.
float insideLock(float edge, float spread) {
  float wide = spread * spread;
  return clamp((1.12 - edge) * 3.0 + wide * wide * wide * 3.0, 0.0, 1.0);
}

void main() {
  // Each pixel looks at another depth of the slab, which turns the steps between layers into fine grain.
  float depth = dither(gl_FragCoord.xy, uDitherShift) - 0.5;
  vec4 tip = texture(uTipMap, vCoat.xy);
  float t = (vCoat.z + vSlab.x * depth) * max(1.0, (vCoat.w - 0.004) / (tip.a + 1e-4));

  Lock lock = lockAt(vPattern.xy + vPattern.zw * depth);
  t *= 1.0 + vLight.w * (0.14 + 0.14 * lock.random.x);
  float spread = max(1.0 - vLight.w * t, 0.06);
#ifdef DETAIL
  vec2 fromMiddle = (lock.offset - turn(lock.random, vWander.xy + vWander.zw * depth)) / spread;
  float edge = length(fromMiddle) / lock.radius;
  vec2 coilStride = turn(lock.random, vWander.zw);

  Lock strand = lockAt(fromMiddle * STRANDS_ACROSS + lock.random * 200.0);
  float strandSpread = max(1.0 - vLock.w * t, 0.1);
  vec2 inStrand = (strand.offset - strand.random * vLock.z * 9.0) / strandSpread;
  float strandEdge = length(inStrand) / strand.radius;
  t *= 1.0 + (vLight.w * 0.1 + vLock.z * 0.1) * (1.0 + strand.random.y);

  vec3 at = vec3(inStrand * (vSlab.z / STRANDS_ACROSS) + strand.random, t * PATCH_LAYERS - 0.5);
  vec3 stride = vec3((vPattern.zw - coilStride) * (vSlab.z * 0.25 / (spread * strandSpread)), 0.0);
  vec2 hair = (textureLod(uHairs, at - stride, vSlab.w).xy + textureLod(uHairs, at + stride, vSlab.w).xy) * 0.5;
  float rank = hair.y / (hair.x + 1e-3) - 0.5;

  vec4 root = texture(uRootMap, vCoat.xy);
  float kept = root.a * root.a;
  kept = max(0.0, kept - rank * 5.0 * kept * (1.0 - kept));
  float amount = hair.x * kept * insideLock(edge, spread) * insideLock(strandEdge, strandSpread) / spread;

  // A lock is lit on the side toward the light and dark toward its gap, as far as it has gathered.
  float closed = 1.0 - spread;
  float side = dot(fromMiddle / lock.radius, vLock.xy) * closed + dot(inStrand / strand.radius, vLock.xy) * (1.0 - strandSpread) * 0.4;
  float shade = 1.0 + side * 0.5 + (rank * 0.9 + strand.random.x * vLock.w * 0.2 + lock.random.y * closed * 0.25) * uVariation;
  vec2 tilt = coilStride / vSlab.x - fromMiddle * vLight.w + strand.random * (2.0 + vLock.z * 8.0);
  vec2 gloss = highlights(vGloss.z + dot(tilt, vGloss.xy) + rank * 0.25) * (vGloss.w * (1.0 + rank * 1.6));
  vec3 albedo = mix(root.rgb, tip.rgb, smoothstep(ROOT_ENDS, TIP_STARTS, t));
  vec3 light = shadeHair(albedo, vLight.rgb * shade, gloss);
#else
  vec2 fromMiddle = (lock.offset - turn(lock.random, vQuick.xy)) / spread;
  vec2 hair = textureLod(uHairs, vec3(fromMiddle * vSlab.z + lock.random, t * PATCH_LAYERS - 0.5), vSlab.w).xy;
  float rank = hair.y / (hair.x + 1e-3) - 0.5;
  float amount = hair.x * insideLock(length(fromMiddle) / lock.radius, spread) * 0.8;
  vec3 light = (tip.rgb * vLight.rgb + vQuick.z) * (1.0 + rank * 1.1 * uVariation);
#endif

  float opticalDepth = t < 1.0 && tip.a > 0.0 ? amount * vSlab.y : 0.0;
  // Close to 1 - exp(-x), and cheaper.
  color = vec4(light, 1.0 - 1.0 / (1.0 + opticalDepth * (1.0 + 0.7 * opticalDepth)));
}
