#include "fur/scene.glsl"
#include "fur/guide.glsl"

in vec3 position;
in vec3 normal;
in vec4 uvs;
in float guide;
in float furless;
uniform sampler2D uVisibility;

out vec3 vPoint;
out vec3 vNormal;
out vec4 vUvs;
// The key light's visibility, the sky's, and whether the part has no fur.
out vec3 vExposure;

void main() {
  Guide own = loadGuide(guideTexel(guide));
  vPoint = position + own.moved;
  vNormal = normal;
  vUvs = uvs;
  vExposure = vec3(texelFetch(uVisibility, own.texel, 0).x, own.open, furless);
  gl_Position = uViewProjection * vec4(vPoint, 1.0);
}
