// Depth maps from all round the model, in a square of tiles: first those from above, then those from below.
uniform sampler2DShadow uSkyMap;
uniform mat4 uSkyViews[SKY_VIEWS];

// The share of the light from above, and from below, that reaches a point. In the open, both are 1.
vec2 opennessAt(vec3 point) {
  vec2 open = vec2(0.0);
  for (int view = 0; view < SKY_VIEWS; view++) {
    float seen = textureLod(uSkyMap, (uSkyViews[view] * vec4(point, 1.0)).xyz, 0.0);
    open += view < SKY_ABOVE ? vec2(seen / float(SKY_ABOVE), 0.0) : vec2(0.0, seen / float(SKY_VIEWS - SKY_ABOVE));
  }
  return open;
}
