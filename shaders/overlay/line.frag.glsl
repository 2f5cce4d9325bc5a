// A smooth-edged line or dot in a faint dark halo, which keeps it legible on white fur.
uniform float opacity;

flat in vec4 color;
flat in vec3 size;
in vec2 place;

out vec4 fragColor;

void main() {
  float pixel = max(length(vec2(dFdx(place.y), dFdy(place.y))), 1e-3);
  float outside = size.z > 0.0
    ? abs(place.y) - mix(size.x, size.y, clamp(place.x / size.z, 0.0, 1.0))
    : length(place) - size.x;
  float core = clamp(0.5 - outside / pixel, 0.0, 1.0);
  float halo = 0.45 * clamp(1.0 - outside / 1.8, 0.0, 1.0);
  fragColor = vec4(color.rgb * core, mix(halo, 1.0, core)) * color.a * opacity;
}
