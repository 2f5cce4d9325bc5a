uniform sampler2D uLocks;

struct Lock {
  // From the lock's middle, in texels of the pattern.
  vec2 offset;
  float radius;
  // Each from -1 to 1.
  vec2 random;
};

Lock lockAt(vec2 at) {
  vec2 cell = floor(at);
  // Unfiltered, as texelFetch is, but a software renderer has a quicker way to do this.
  vec4 texel = texture(uLocks, (cell + 0.5) * (1.0 / LOCK_PATTERN_SIZE));
  return Lock(texel.xy * 255.0 - 128.5 + (at - cell), texel.z * 63.75, fract(texel.w * vec2(97.4, 59.9)) * 2.0 - 1.0);
}

// 1 inside a lock that has narrowed to `spread` of its width, 0 in the gap around it. Wide locks have no gap.
// `within` is the offset from its middle as a share of its radius.
float insideLock(vec2 within, float spread) {
  float wide = spread * spread;
  return clamp(1.9 - 1.5 * dot(within, within) + wide * wide * wide * 3.0, 0.0, 1.0);
}
