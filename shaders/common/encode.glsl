// Light is drawn gamma-encoded into 8 bits, with room above white. Blending floats costs a phone twice as much,
// and an encoded product is the product of the encoded factors, so sRGB colours multiply it as they are.
const float HEADROOM = 1.5;

vec3 encodeLight(vec3 light) {
  return pow(max(light, 1e-6), vec3(1.0 / 2.2)) / HEADROOM;
}

// Interleaved gradient noise: neighbouring pixels get very different values, so a few of them average well.
float dither(vec2 pixel, float shift) {
  return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))) + shift);
}
