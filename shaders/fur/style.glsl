// How the hairs about a guide gather and wander.
uniform sampler2D uGuideMaps[5];
uniform float uLockSize;
uniform float uCoils;

struct Style {
  // How far the tips close on the middle of their lock, 0 to 1.
  float gather;
  // The same for the finer strands within a lock.
  float fineGather;
  float scraggle;
  float curl;
  float width;
  float density;
};

Style loadStyle(Guide guide, float wetness) {
  ivec2 texel = guide.texel;
  vec4 maps[2] = vec4[](texelFetch(uGuideMaps[0], texel, 0), texelFetch(uGuideMaps[1], texel, 0));
  // Hair cannot coil or stray together without first gathering a little.
  float gather = 1.0 - (1.0 - clumpingOf(maps)) * (1.0 - 0.5 * curlOf(maps)) * (1.0 - 0.3 * scraggleOf(maps));
  gather = mix(gather, 1.0, wetness * 0.85);
  // Hair that is short beside the width of a lock cannot reach its middle.
  vec2 reach = smoothstep(0.1, 1.0, guide.length / uLockSize * vec2(1.0, STRANDS_ACROSS * 0.6));
  return Style(gather * reach.x, gather * 0.8 * reach.y, scraggleOf(maps), curlOf(maps), widthOf(maps), densityOf(maps));
}

// How far a lock's middle has moved at `t`, in stage units, before each lock turns it its own way.
vec2 wanderAt(Style style, float reach, float t) {
  float turn = t * uCoils;
  vec2 coil = vec2(cos(turn), sin(turn)) * style.curl * min(t * 4.0, 1.0) * min(uLockSize * 0.3, reach * 0.4);
  vec2 stray = vec2(t * t, 0.3 * t * sin(t * 7.0)) * style.scraggle * min(uLockSize * 0.45, reach * 0.5);
  return coil + stray;
}
