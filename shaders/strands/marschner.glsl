// Light from one direction on a hair, after Marschner et al. (2003), with the azimuthal terms in the closed forms
// of Karis (2016). R glances off the cuticle, TT passes through, and TRT comes back out after one bounce inside.
uniform float uSheen;
uniform float uWetness;

// The tilt of the scales on a hair, which parts the two highlights.
const float TILT = 0.05;

vec3 gaussians(vec3 miss, vec3 width) {
  return exp(-0.5 * miss * miss / (width * width)) / (2.5066 * width);
}

float fresnel(float cosine) {
  float x = 1.0 - cosine;
  return 0.0465 + 0.9535 * x * x * x * x * x;
}

// `depth` is minus the logarithm of the hair's colour. `glint` holds two random numbers about 0.
vec3 scatterHair(vec3 tangent, vec3 light, vec3 view, vec3 depth, vec2 glint) {
  float sinL = dot(tangent, light);
  float sinV = dot(tangent, view);
  float cosines = sqrt(max((1.0 - sinL * sinL) * (1.0 - sinV * sinV), 1e-6));
  float cosD = sqrt(max(0.5 + 0.5 * (cosines + sinL * sinV), 0.04));
  float cosPhi = clamp((dot(light, view) - sinL * sinV) / cosines, -1.0, 1.0);
  float cosHalfPhi = sqrt(0.5 + 0.5 * cosPhi);

  float roughness = mix(0.125, 0.07, uWetness);
  vec3 m = gaussians(sinL + sinV + glint.x * 0.16 - vec3(-2, 1, 4) * TILT, roughness * vec3(1.2, 1.0, 2.0));
  float r = m.x * 0.25 * cosHalfPhi * fresnel(sqrt(max(0.5 + 0.5 * dot(light, view), 0.0)));
  float through = 1.0 - fresnel(cosD * 0.9);
  vec3 tt = m.y * exp(-3.65 * cosPhi - 3.98) * through * through * exp(-depth * (0.55 / cosD));
  float inner = fresnel(cosD * 0.5);
  vec3 trt = m.z * exp(4.0 * cosPhi - 4.0) * 0.6 * (1.0 - inner) * (1.0 - inner) * inner * exp(-depth * (0.6 / cosD));
  float gloss = uSheen + uWetness;
  return r * gloss * 3.4 + tt * 0.6 + trt * gloss * 4.2 * max(1.0 + glint.y * 1.6, 0.0);
}
