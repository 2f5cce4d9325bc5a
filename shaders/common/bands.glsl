// The twin of src/core/document/bands.ts.
uniform vec4 uBandStarts;
uniform vec4 uBandEnds;
// A band to a column: its colour, and its weight.
uniform mat4 uBandColors;
// How far single hairs' bands are shifted, and whether dye hides them.
uniform vec2 uBanding;

// A hair's colour, averaged over a stretch `blur` long around `t`.
vec3 banded(vec3 color, float t, float blur, float dye) {
  vec4 shares = clamp((t - uBandStarts) / blur + 0.5, 0.0, 1.0) - clamp((t - uBandEnds) / blur + 0.5, 0.0, 1.0);
  shares *= 1.0 - dye * uBanding.y;
  // Written out: as a loop it doubles the cost of a whole shell on a software renderer.
  color += (uBandColors[0].rgb - color) * (shares.x * uBandColors[0].a);
  color += (uBandColors[1].rgb - color) * (shares.y * uBandColors[1].a);
  color += (uBandColors[2].rgb - color) * (shares.z * uBandColors[2].a);
  return color + (uBandColors[3].rgb - color) * (shares.w * uBandColors[3].a);
}
