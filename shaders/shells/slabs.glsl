// What both shadings of a shell share: the way of a view ray through its slabs.
// EACH_SLAB, from src/render/defines.ts, takes a step with the top of each.
in vec4 vPattern;
in vec4 vRun;

// How far the ray moves in the lock pattern across the shell. The pattern's own slope on the screen allows for
// every stretch of the surface, so that a hair carries on from one shell into the next.
vec2 strideOfRay() {
  vec2 stride = -dFdx(vPattern.xy) * vRun.x - dFdy(vPattern.xy) * vRun.y - vPattern.zw;
  return stride * min(1.0, vRun.z / (length(stride) + 1e-6));
}
