// What the layers share at a spring, worked out once a frame by shells/pose.frag.glsl and shells/light.frag.glsl.
#include "common/turn.glsl"
#include "shells/spring-texel.glsl"

uniform sampler2D uDeformation;
uniform sampler2D uGrowth;
uniform sampler2D uStyle;
uniform sampler2D uGrain;
uniform sampler2D uRise;
uniform sampler2D uArc;
uniform sampler2D uWarp;
// The field's map that has the dye in its alpha.
uniform sampler2D uRootColors;
uniform sampler2D uInnerLight;
uniform sampler2D uOuterLight;
uniform float uLockSize;
uniform float uCoils;

#ifdef RUNTIME
uniform sampler2D uTurns;
uniform sampler2D uKeyDirections;
#define findKeyLight(texel) uKeyDirection = texelFetch(uKeyDirections, texel, 0).xyz
#define withSkin(texel, vector) turnVector(texelFetch(uTurns, texel, 0), vector)
#else
// The viewport has one key light, and turns its attributes before it draws.
#define findKeyLight(texel)
#define withSkin(texel, vector) (vector)
#endif

// The light at `t`, and in w the strength of the highlights.
vec4 lightBetween(vec4 inner, vec4 outer, float t) {
  return max(mix(inner, outer, (t - INNER_HEIGHT) / (1.0 - INNER_HEIGHT)), inner * 0.5);
}

vec4 lightAt(ivec2 texel, float t) {
  return lightBetween(texelFetch(uInnerLight, texel, 0), texelFetch(uOuterLight, texel, 0), t);
}

// How far a lock's middle has moved at `t`, before each lock turns it its own way; and how fast it moves.
vec4 wanderAt(vec4 style, float reach, float t) {
  // A parabola in each half turn is close enough to a sine.
  vec2 phase = fract(t * uCoils + vec2(0.75, 0.5)) * 2.0 - 1.0;
  vec2 circle = 4.0 * phase * (1.0 - abs(phase));
  float coil = style.w * min(t * 4.0, 1.0) * min(uLockSize * 0.3, reach * 0.4);
  float stray = style.z * min(uLockSize * 0.45, reach * 0.5) * t;
  return vec4(circle, vec2(-circle.y, circle.x) * 6.2832 * uCoils) * coil + vec4(t, 0.0, 2.0, 0.0) * stray;
}
