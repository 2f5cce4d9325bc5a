// How much hair a view ray meets in the slabs of one shell, and its colour: locks at two scales, each with its own highlight.
#include "common/bands.glsl"
#include "common/encode.glsl"
#include "shells/highlight.glsl"
#include "shells/hairs.glsl"
#include "shells/lock.glsl"
#include "shells/slabs.glsl"

uniform sampler2D uTipMap;
uniform sampler2D uRootMap;
uniform float uDitherShift;
uniform float uVariation;

in vec4 vFur;
in vec4 vLight;
in vec3 vGrain;
// How far a lock's middle has wandered, and how far it does across the shell.
in vec4 vWander;
// How a tilt in the pattern moves the highlight, where the highlight stands, and its strength.
in vec4 vGloss;
// The way to the light in the pattern, how far strands stray, and how far they gather.
in vec4 vLock;
// The shell's thickness, the dye, and the share by which the light grows across the shell.
in vec3 vSlab;
out vec4 color;

// As complex numbers: each lock turns and scales the common wander by its own random one.
vec2 turn(vec2 a, vec2 b) {
  return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// How much hair the ray has met, and the sum of the four numbers that shade it, each by as much as shows.
float opacity = 0.0;
vec4 look = vec4(0.0);
// A quarter of the ray's way through a slab, among the hairs of its lock.
vec2 inLocks;
// Whether that is too short on the screen to need a second look.
bool isShort;

// Adds the hair that is `depth` times the shell's thickness above it.
void meetHair(float depth, vec2 stride, float trim, float density) {
  float t = (vFur.z + vSlab.x * depth) * trim;
  Lock lock = lockAt(vPattern.xy + stride * depth);
  t *= 1.0 + vLight.w * (0.14 + 0.14 * lock.random.x);
  float spread = max(1.0 - vLight.w * t, 0.06);
  float gathered = 1.0 / spread;
  vec2 inLock = (lock.offset - turn(lock.random, vWander.xy + vWander.zw * depth)) * gathered;

  Lock strand = lockAt(inLock * STRANDS_ACROSS + lock.random * 200.0);
  float strandSpread = max(1.0 - vLock.w * t, 0.1);
  vec2 inStrand = (strand.offset - strand.random * (vLock.z * 9.0)) / strandSpread;
  t *= 1.0 + (vLock.w + vLock.z) * 0.1 * (1.0 + strand.random.y);

  vec3 at = vec3(inStrand * (vGrain.y / STRANDS_ACROSS) + strand.random, t * PATCH_LAYERS - 0.5);
  vec3 aside = vec3(inLocks * (gathered / strandSpread), 0.0);
  vec2 hair = hairsAt(at - aside, vGrain.z);
  if (!isShort) hair = (hair + hairsAt(at + aside, vGrain.z)) * 0.5;
  float rank = hair.y / (hair.x + 1e-3) - 0.5;
  // Hairs fall out by rank as density drops. The cut is linear in rank, so it survives filtering.
  float kept = max(0.0, density - rank * 5.0 * density * (1.0 - density));
  vec2 acrossLock = inLock / lock.radius;
  vec2 acrossStrand = inStrand / strand.radius;
  float amount = hair.x * kept * insideLock(acrossLock, spread) * insideLock(acrossStrand, strandSpread) * gathered;

  // A lock is lit on the side toward the light and dark toward its gap, as far as it has gathered.
  float closed = 1.0 - spread;
  float side = dot(acrossLock * closed + acrossStrand * ((1.0 - strandSpread) * 0.4), vLock.xy);
  float shade = side * 0.4 + (rank * 0.9 + strand.random.x * vLock.w * 0.2 + lock.random.y * closed * 0.25) * uVariation;
  vec2 tilt = turn(lock.random, vWander.zw) / vSlab.x - inLock * vLight.w + strand.random * (2.0 + vLock.z * 8.0);

  float opticalDepth = t < 1.0 ? amount * vGrain.x : 0.0;
  // Close to 1 - exp(-x), and cheaper.
  float shown = (1.0 - opacity) * (1.0 - 1.0 / (1.0 + opticalDepth * (1.0 + 0.7 * opticalDepth)));
  opacity += shown;
  // Single hairs blur together from afar, where those of a tuft still differ from the next.
  look += vec4(t, shade + vSlab.z * depth, dot(tilt, vGloss.xy), rank + strand.random.y * 0.1) * shown;
}

void main() {
  // Each pixel looks at another depth of each slab, which turns the steps between them into fine grain.
  float depth = dither(gl_FragCoord.xy, uDitherShift) / SLABS - vRun.w;
  vec4 tip = texture(uTipMap, vFur.xy);
  vec4 root = texture(uRootMap, vFur.xy);
  float trim = max(1.0, vFur.w / (tip.a + 1e-4));
  float density = tip.a > 0.0 ? root.a * root.a : 0.0;

  vec2 stride = strideOfRay();
  inLocks = stride * (vGrain.y * 0.25 / SLABS);
  isShort = dot(vRun.xy, vRun.xy) < SLABS * SLABS * 2.0;
  #define MEET(top) meetHair(top - depth, stride, trim, density);
  EACH_SLAB(MEET)
  look /= opacity + 1e-6;
  float t = look.x, rank = look.w;

  vec2 gloss = highlights(vGloss.z + look.z + rank * 0.25) * (vGloss.w * (1.0 + rank * 1.6));
  vec3 albedo = mix(root.rgb, tip.rgb, smoothstep(ROOT_ENDS, TIP_STARTS, t));
#ifdef BANDED
  albedo = banded(albedo, t + rank * 1.4 * uBanding.x, 0.05 + 0.05 * vGrain.z, vSlab.y);
#endif
  color = vec4(shadeHair(albedo, vLight.rgb * (1.0 + look.y), gloss), opacity);
}
