// Two depth maps side by side, from the key light and the rim light. They hold the skin, and a share of the strands
// that covers as much as all of them would, so the mean of many lookups is the light that gets through.
uniform sampler2DShadow uLampMap;
uniform mat4 uLamps[2];
// A texel's width in the map, and the same distance in its depth.
uniform vec2 uLampTexel;

vec3 inLamp(int lamp, vec3 point) {
  vec3 place = (uLamps[lamp] * vec4(point, 1.0)).xyz;
  // Beside the lamp's half of the map nothing is known, and depth 0 is always lit.
  vec2 aside = abs(place.xy * vec2(2.0, 1.0) - vec2(float(lamp) + 0.5, 0.5));
  return vec3(place.xy, max(aside.x, aside.y) < 0.495 ? place.z : 0.0);
}

// `offset` is in texels: across the map, and toward the lamp.
float lampAt(vec3 place, vec3 offset) {
  return textureLod(uLampMap, place + offset * vec3(uLampTexel.x * 0.5, uLampTexel.x, -uLampTexel.y), 0.0);
}
