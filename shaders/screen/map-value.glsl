// A map's colour as it is exported.
uniform sampler2D uShownMap;
uniform sampler2D uInclinationMap;
uniform int uShownKind;
uniform int uShownChannel;

// The steps are two that span the surface, in space and in the map, and give a direction its tangent frame.
vec3 mapValue(vec2 uv, vec3 normal, vec3 stepA, vec3 stepB, vec2 uvA, vec2 uvB) {
  vec4 value = textureLod(uShownMap, uv, 0.0);
  if (uShownKind == KIND_SCALAR) return vec3(value[uShownChannel]);
  if (uShownKind == KIND_COLOR) return value.rgb;
  vec4 maps[1] = vec4[](textureLod(uInclinationMap, uv, 0.0));
  vec3 hair = hairDirection(value.xyz, inclinationOf(maps), normal);
  float winding = sign(uvA.x * uvB.y - uvA.y * uvB.x);
  vec3 u = (stepA * uvB.y - stepB * uvA.y) * winding;
  vec3 v = (stepB * uvA.x - stepA * uvB.x) * winding;
  u -= normal * dot(u, normal);
  u /= max(length(u), 1e-20);
  vec3 across = cross(normal, u);
  return vec3(dot(hair, u), dot(hair, across) * sign(dot(across, v)), dot(hair, normal)) * 0.5 + 0.5;
}
