// The way a hair leans at its root, along the surface. Its length is the angle from the normal.
vec3 leanOf(vec3 direction, float inclination, vec3 normal) {
  vec3 along = direction - normal * dot(direction, normal);
  return along * (inclination * 1.5707963 / max(length(along), LEAN_FADE));
}

vec3 directionOfLean(vec3 lean, vec3 normal) {
  float angle = max(length(lean), 1e-4);
  return normal * cos(angle) + lean * (sin(angle) / angle);
}

// The twin of hairDirection in src/core/field/flow.ts.
vec3 hairDirection(vec3 direction, float inclination, vec3 normal) {
  return directionOfLean(leanOf(direction, inclination, normal), normal);
}
