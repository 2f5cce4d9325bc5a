// Runs one of the viewport's vertex shaders, as `shade`, inside a three.js scene.
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>

// How far the fur is drawn toward the eye, in world units, so that the skin does not show through it.
uniform float uClearance;

void main() {
  shade();
#ifndef HIDES_ITSELF
  if (texelFetch(uDeformation, springTexel(spring), 0).w > 0.5) gl_Position = vec4(0, 0, 1e6, 1);
#endif
  vec4 mvPosition = gl_Position;
#ifndef CASTER
  if (isOrthographic) mvPosition.z += uClearance;
  else mvPosition.xyz *= 1.0 - uClearance / max(-mvPosition.z, uClearance * 2.0);
#endif
  // A vertex that has left the view stays out of it.
  gl_Position = gl_Position.z == 1e6 ? gl_Position : projectionMatrix * mvPosition;
#include <logdepthbuf_vertex>
#include <clipping_planes_vertex>
#include <fog_vertex>
}
