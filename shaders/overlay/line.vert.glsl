// Widens a segment into a quad on the screen. Each of its four vertices carries the whole segment.
in vec3 end;
in vec4 tint;
in vec2 widths;

uniform vec2 viewSize;
uniform float lift;

flat out vec4 color;
flat out vec3 size;
out vec2 place;

const float MARGIN = 2.0;

// Drawn nearer to the eye along its own ray, so that the skin does not hide a line that lies on it.
vec4 projectLifted(vec3 point) {
  vec3 view = (modelViewMatrix * vec4(point, 1.0)).xyz;
  view *= max(0.5, 1.0 - lift / max(length(view), 1e-6));
  return projectionMatrix * vec4(view, 1.0);
}

void main() {
  vec4 a = projectLifted(position);
  vec4 b = projectLifted(end);
  color = tint;
  if (min(a.w, b.w) < 1e-4) {
    size = vec3(0.0);
    place = vec2(0.0);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  a /= a.w;
  b /= b.w;
  vec2 run = (b.xy - a.xy) * viewSize * 0.5;
  bool isDot = position == end;
  float span = length(run);
  vec2 along = span > 1e-4 ? run / span : vec2(1.0, 0.0);
  float reach = max(widths.x, widths.y) * 0.5 + MARGIN;
  float far = float(gl_VertexID & 1);
  float side = float(gl_VertexID & 2) - 1.0;

  // A line ends square, so that the see-through segments of a curve do not overlap into beads.
  vec2 offset = vec2(isDot ? (far * 2.0 - 1.0) * reach : 0.0, side * reach);
  size = vec3(widths * 0.5, isDot ? 0.0 : max(span, 1e-4));
  place = offset + vec2(far * span, 0.0);
  vec4 point = mix(a, b, far);
  point.xy += (along * offset.x + vec2(-along.y, along.x) * offset.y) * 2.0 / viewSize;
  // The clipping planes hug the model, and a volume may stand outside them.
  point.z = clamp(point.z, -0.99999, 0.99999);
  gl_Position = point;
}
