in vec3 position;
in vec3 normal;
// The place in the picture, and in the weave, counted in threads.
in vec4 uvs;
// Negative in a valley.
in float ridge;
uniform mat4 uProjection;

out vec3 vPoint;
out vec4 vNormal;
out vec4 vUvs;

void main() {
  vPoint = position;
  vNormal = vec4(normal, ridge);
  vUvs = uvs;
  gl_Position = uProjection * vec4(position, 1.0);
}
