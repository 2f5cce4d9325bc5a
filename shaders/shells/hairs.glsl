uniform sampler2DArray uHairs;

// The share of a place in the patch that hair covers, and that times its rank.
vec2 hairsAt(vec3 at, float level) {
  // A software renderer samples four pixels in one go only if they ask for the very same level.
  return textureLod(uHairs, at, floor(level + 0.5)).xy;
}
