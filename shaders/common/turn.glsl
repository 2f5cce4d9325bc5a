// Turns a vector by a unit quaternion.
vec3 turnVector(vec4 turn, vec3 vector) {
  vec3 twice = 2.0 * cross(turn.xyz, vector);
  return vector + turn.w * twice + cross(turn.xyz, twice);
}
