// Finds the point of a strand that a vertex stands for. There are no attributes: the vertex's number says it all.
#include "shells/spring-texel.glsl"
#include "strands/shown-points.glsl"

// For each strand, its nearest spring of the shells, and its place in their maps.
uniform sampler2D uAnchors;
uniform sampler2D uSway;
uniform sampler2D uDeformation;
// How much strands follow that spring's swing, and its skin.
uniform vec2 uFollow;
// Every so many strands are drawn, from the first up to the end.
uniform ivec3 uSlots;
// Points of the strand from one vertex to the next. Below 1, they are joined by a spline.
uniform float uPace;

struct Curve {
  ivec2 strand;
  vec2 anchor;
  // In points from the root, and from 0 to 1.
  float along;
  float t;
  vec3 position;
  vec3 tangent;
  float width;
};

Curve findCurve() {
  int slot = ((gl_VertexID >> VERTEX_BITS) + gl_InstanceID * BATCH) * uSlots.x + uSlots.y;
  int last = uLayout.z - 1;
  Curve curve;
  curve.strand = ivec2(slot & (uLayout.x - 1), min(slot, uSlots.z - 1) >> uLayout.y);
  curve.along = min(float((gl_VertexID & ((1 << VERTEX_BITS) - 1)) >> 1) * uPace, float(last));
  curve.t = curve.along / float(last);
  int index = min(int(curve.along), last - 1);
  float f = curve.along - float(index);
  vec3 base = rootOf(curve.strand);
  vec4 b = shownAt(base, curve.strand, index);
  vec4 c = shownAt(base, curve.strand, index + 1);
  vec3 chord = c.xyz - b.xyz;
  curve.position = b.xyz + chord * f;
  curve.tangent = chord;
#ifndef LINES
  vec3 into = index == 0 ? chord : (c.xyz - shownAt(base, curve.strand, max(index - 1, 0)).xyz) * 0.5;
  vec3 onward = index + 1 == last ? chord : (shownAt(base, curve.strand, min(index + 2, last)).xyz - b.xyz) * 0.5;
  // A spline could stray into whatever holds the strand, so held points are joined straight.
  float free = float(b.w >= 0.0 && c.w >= 0.0);
  curve.position += mix(into - chord, chord - onward, f) * (f * (1.0 - f) * free);
  curve.tangent = mix(into, onward, f);
#endif
  curve.width = mix(abs(b.w), abs(c.w), f) * float(slot < uSlots.z);
  curve.tangent *= inversesqrt(max(dot(curve.tangent, curve.tangent), 1e-20));

  curve.anchor = texelFetch(uAnchors, curve.strand, 0).xy;
  if (uFollow != vec2(0.0)) {
    ivec2 spring = springTexel(curve.anchor.x);
    vec4 root = shownAt(base, curve.strand, 0);
    vec3 offset = curve.position - root.xyz;
    float reach = length(offset);
    vec3 sway = texelFetch(uSway, spring, 0).xyz * (uFollow.x * float(root.w >= 0.0 && b.w >= 0.0 && c.w >= 0.0));
    // The springs are tuned for fur. Long hair swings through less of an angle.
    sway *= inversesqrt(1.0 + dot(sway, sway) * 0.3) / (1.0 + reach * reach * 60.0);
    offset += sway * (reach * (0.35 + 0.45 * curve.t));
    curve.position = root.xyz + offset * (reach / max(length(offset), 1e-9)) + texelFetch(uDeformation, spring, 0).xyz * uFollow.y;
    curve.tangent += sway * (0.35 + 0.9 * curve.t);
    curve.tangent /= max(length(curve.tangent), 1e-6);
  }
  return curve;
}
