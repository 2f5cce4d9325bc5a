// Twelve channels of the field at each point of a tile. The twin of src/core/field/sample.ts.
// The table's layout is set out in src/render/field/stamp-table.ts. PLAIN leaves out paths, flows and fills.
#include "common/table.glsl"

uniform sampler2D uTable;
uniform sampler2D uPositions;
uniform sampler2D uNormals;
uniform sampler2D uCorners;
// Each point starts as uBase, times uStart where uHasStart is set.
uniform vec4 uBase[3];
uniform bool uHasStart;
uniform sampler2D uStart0;
uniform sampler2D uStart1;
uniform sampler2D uStart2;

flat in ivec2 vList;
layout(location = 0) out vec4 map0;
layout(location = 1) out vec4 map1;
layout(location = 2) out vec4 map2;

vec4 stampEntry(int index) {
  return entryOf(uTable, index);
}

#include "field/shape.glsl"
#include "field/flow.glsl"
#include "field/fill.glsl"

// A value below 0 marks a channel that the stamp leaves alone.
vec4 blendChannels(int blend, vec4 a, vec4 v, float weight) {
  vec4 result = v;
  if (blend == BLEND_ADD) result = a + v;
  if (blend == BLEND_SUBTRACT) result = a - v;
  if (blend == BLEND_MULTIPLY) result = a * v;
  if (blend == BLEND_MIN) result = min(a, v);
  if (blend == BLEND_MAX) result = max(a, v);
  return a + (clamp(result, 0.0, 1.0) - a) * weight * step(0.0, v);
}

bool touchesPart(int mask, int part) {
  return (int(stampEntry(mask + (part >> 4)).x) >> (part & 15) & 1) == 1;
}

// 1 on the axis that a listed stamp is mirrored in.
vec3 flipOf(vec4 listed) {
  return vec3(equal(ivec3(int(listed.z) & 3), ivec3(1, 2, 3)));
}

// A stamp whose mirror image reaches the tile too is listed twice, and the first result is held.
float heldWeight = -1.0;
vec3 heldFlow = vec3(0.0);

void applyStamp(vec4 listed, float filled, vec4 surface, vec4 facing) {
  int stamp = listed.x < 0.0 ? ~int(listed.x) : int(listed.x);
  int flags = int(listed.z) & 7;
  ivec2 span = int(listed.y) + ivec2(0, int(listed.z) >> 3);
  vec3 flip = flipOf(listed);
  vec3 reflection = 1.0 - 2.0 * flip;
  vec3 shift = 2.0 * flip * listed.w;
  vec3 point = surface.xyz * reflection + shift;
  vec3 normal = facing.xyz * reflection;

  vec4 center = stampEntry(stamp + STAMP_CENTER);
  vec4 settings = stampEntry(stamp + STAMP_SETTINGS);
  int code = int(center.w);
  int form = code >> CODE_FORM_SHIFT;
  int flow = (code >> 6 & 7) - 1;
  bool inverted = (code & CODE_INVERT) != 0;

  Standing standing = standIn(stamp, form, center.xyz, span, point);
#ifdef FACE_MODE
  float weight = 0.0;
  for (int corner = int(facing.w); ; corner++) {
    vec4 vertex = entryOf(uCorners, corner);
    if (standIn(stamp, form, center.xyz, span, vertex.xyz * reflection + shift).depth <= 1.0) weight = 1.0;
    if (vertex.w != 0.0 || corner > int(facing.w) + 65535) break;
  }
#else
  float weight = falloffWeight(standing.depth, settings.x, code & 7);
#endif
  if (inverted) weight = 1.0 - weight;

  weight *= filled;
  if (settings.w >= 0.0 && !touchesPart(int(settings.w), int(surface.w))) weight = 0.0;
  vec4 aim = vec4(0.0);
  if ((code & CODE_AIMED) != 0) {
    aim = stampEntry(stamp + STAMP_DIRECTION);
    vec4 limit = stampEntry(stamp + STAMP_FACING);
    weight *= smoothstep(limit.w, aim.w, dot(normal, limit.xyz));
  }
  vec3 direction = aim.xyz;
#ifndef PLAIN
  if (flow >= 0) direction = flowDirection(stamp, form, flow, standing, normal);
#endif
  if ((code & CODE_REFLECT) != 0) direction *= reflection;

  if (heldWeight >= 0.0) {
    direction = mix(heldFlow, direction, weight / max(weight + heldWeight, 1e-20));
    weight = inverted ? min(weight, heldWeight) : max(weight, heldWeight);
  }
  bool hold = flags > 3;
  heldWeight = hold ? weight : -1.0;
  heldFlow = direction;
  if (hold || weight == 0.0) return;

  weight *= settings.y;
  int blend = code >> 3 & 7;
  map0 = blendChannels(blend, map0, stampEntry(stamp + STAMP_VALUES), weight);
  map1 = blendChannels(blend, map1, stampEntry(stamp + STAMP_VALUES + 1), weight);
  map2 = blendChannels(blend, map2, stampEntry(stamp + STAMP_VALUES + 2), weight);
  // Outside the group that holds the direction, the table gives a zero one, which changes nothing.
  map2.xyz += (direction - map2.xyz * length(direction)) * weight;
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 surface = texelFetch(uPositions, texel, 0);
  vec4 facing = texelFetch(uNormals, texel, 0);
  map0 = uBase[0];
  map1 = uBase[1];
  map2 = uBase[2];
  if (uHasStart) {
    map0 *= texelFetch(uStart0, texel, 0);
    map1 *= texelFetch(uStart1, texel, 0);
    map2 *= texelFetch(uStart2, texel, 0);
  }

  // A software renderer runs both sides of every branch, so a fill is worked out only at the head of a run of stamps.
  int item = vList.x;
  int end = surface.w < 0.0 ? 0 : item + vList.y;
  vec4 listed = stampEntry(item);
  while (item < end) {
    float filled = 1.0;
#ifndef PLAIN
    if (listed.x < 0.0) {
      int fill = int(stampEntry(~int(listed.x) + STAMP_SETTINGS).z);
      filled = fillWeight(fill, surface.xyz + 2.0 * flipOf(listed) * (listed.w - surface.xyz));
    }
#endif
    do {
      applyStamp(listed, filled, surface, facing);
      filled = 1.0;
      listed = stampEntry(min(++item, end - 1));
    } while (item < end && listed.x >= 0.0);
  }
}
