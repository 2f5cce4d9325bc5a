#include "cloth/light.glsl"

in vec3 vPoint;
in vec3 vFace;
in vec3 vAcross;
in vec3 vPlace;
out vec4 color;

void main() {
  vec3 face = vFace / max(length(vFace), 1e-6);
  float bulge = sqrt(max(1.0 - vPlace.z * vPlace.z, 0.0));
  vec3 normal = normalize(face * (bulge + 0.35) + vAcross * vPlace.z * 0.8);
  color = vec4(lightCloth(dyeAt(vPlace.xy) * (0.6 + 0.5 * bulge), vPoint, face, normal, 0.7 + 0.3 * bulge), 1.0);
}
