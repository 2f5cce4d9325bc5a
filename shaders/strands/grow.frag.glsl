// Grows one strand a pixel, through all of its operators, and leaves PACKED of its points as strands/rest.glsl reads them.
// The twin of src/core/strands/grow.ts. The capitalised steps are written by src/render/strands/fuse.ts.
#include "strands/follow-curve.glsl"
#include "strands/operators.glsl"

precision highp usampler2D;
precision highp sampler3D;

uniform sampler2D uRoots;
uniform sampler2D uRootNormals;
uniform usampler2D uLinks;
uniform sampler2D uMaps[MAPS];
uniform sampler2D uAttractors[CLUMPS];
uniform int uAttractorShifts[CLUMPS];
// The source's values, then each operator's.
uniform vec3 uValues[VALUES];
uniform uint uSeeds[OPERATORS + 1];
// A column a point, and four operators a row. The taper follows the last of them.
uniform sampler2D uRamps;
// Above 0 for an exact count: see src/core/strands/count/weigh.ts.
uniform float uCutoff;
uniform int uPoints;
uniform int uLastPoint;
// No hair is longer than this. Points are packed as shares of it.
uniform float uReach;
uniform float uWidth;
uniform bool uAttracts;

uniform sampler3D uBody;
// From stage space to the texture's.
uniform vec3 uBodyScale;
uniform vec3 uBodyShift;
uniform float uCell;
uniform bool uSolid;
uniform float uLift;

layout(location = 0) out uvec4 pair0;
layout(location = 1) out uvec4 pair1;
#if PACKED > 4
layout(location = 2) out uvec4 pair2;
layout(location = 3) out uvec4 pair3;
#endif

struct Source { float density, span, variation, lean; };

float distanceAt(vec3 place) {
  return textureLod(uBody, place, 0.0).x;
}

void deflect(vec3 away, float depth) {
  float before = dot(hair.heading, away);
  float after = clamp(before + depth / hair.step, -1.0, 1.0);
  vec3 across = unitOr(hair.heading - away * before, hair.side);
  hair.heading = unitOr(across * sqrt(1.0 - after * after) + away * after, away);
}

// A software renderer runs all of a loop's code once, needed or not, and a `for` loop's once more to leave it. So the
// skin's plane and the body share one turn of one loop, which tests at its end.
float avoidBody(vec3 offset, float room) {
  float clearance = min(uLift * hair.reach, MOST_LIFT * uCell);
  float cells = hair.reach / uCell;
  float sunk = clearance - dot(offset + hair.heading * hair.step, hair.normal);
  sunk *= uLift < 0.0 ? 0.0 : uSolid ? 1.0 - smoothstep(1.5, 3.0, cells) : 1.0;
  float least = clearance + uCell * mix(-0.7, 0.15, smoothstep(0.0, 1.5, cells));
  float distance = room - hair.step;
  int attempt = 0;
  do {
    vec3 away = hair.normal;
    if (sunk <= 0.0 && distance < least - uCell * 0.02) {
      vec3 place = (hair.root + offset + hair.heading * hair.step) * uBodyScale + uBodyShift;
      distance = distanceAt(place);
      sunk = least - distance;
      if (sunk > 0.0) {
        vec4 h = vec4(uBodyScale * (uCell * 0.5), 0.0);
        vec3 ahead = vec3(distanceAt(place + h.xww), distanceAt(place + h.wyw), distanceAt(place + h.wwz));
        away = unitOr((ahead - distance) * (2.0 / uCell), away);
      }
      attempt++;
    }
    if (sunk > 0.0) deflect(away, sunk);
    sunk = 0.0;
  } while (attempt < 3 && distance < least - uCell * 0.02);
  return distance;
}

// Moves the points along by one. Writing into an array would cost a software renderer more than an operator.
void push(uvec2 point) {
  pair0 = uvec4(pair0.zw, pair1.xy);
#if PACKED > 4
  pair1 = uvec4(pair1.zw, pair2.xy);
  pair2 = uvec4(pair2.zw, pair3.xy);
  pair3 = uvec4(pair3.zw, point);
#else
  pair1 = uvec4(pair1.zw, point);
#endif
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 root = texelFetch(uRoots, texel, 0);
  vec4 normal = texelFetch(uRootNormals, texel, 0);
  uvec4 links = texelFetch(uLinks, texel, 0);
  READ_FIELD

  hair.lock = hair.bits = hash(hash(uint(normal.w) + 1u) ^ uSeeds[OPERATORS]);
  hair.root = root.xyz;
  hair.normal = normal.xyz;
  hair.comb = direction - hair.normal * dot(direction, hair.normal);
  hair.comb /= max(length(hair.comb), LEAN_FADE);
  hair.side = unitOr(cross(hair.normal, hair.comb + vec3(0.36, 0.48, 0.8) * 0.01), vec3(1, 0, 0));
  float size = length(hair.comb);
  float angle = source.lean * size * 1.5707963;
  hair.tangent = normalize(hair.normal * cos(angle) + hair.comb * (sin(angle) / max(size, 1e-9)));
  hair.span = source.span * (1.0 - source.variation * chanceOf(random(1u)));
  float leastDensity = uCutoff > 0.0 ? max((normal.w + 0.5) / uCutoff, FAINTEST) : chanceOf(random(2u));
  hair.span *= float(leastDensity < source.density && root.w >= 0.0);
  hair.width = uWidth;
  hair.pushed = vec3(0.0);
  hair.held = 0;
#ifdef CURVES
  startCurve(uRoots, texel);
#endif
  START_OPERATORS

  bool grows = hair.span >= SHORTEST;
  float width = grows ? min(hair.width, hair.span * STOUTEST) / uWidth : 0.0;
  uint span = packUnorm2x16(vec2(0.0, hair.span / uReach));
  hair.step = hair.span / float(uPoints - 1);
  vec3 offset = vec3(0.0);
  float room = uSolid && uLift >= 0.0 ? -1.0 : 1e9;
  pair0 = pair1 = uvec4(0u);
#if PACKED > 4
  pair2 = pair3 = pair0;
#endif
  int point = 1;
  if (grows) do {
    hair.point = point;
    hair.t = point == 1 && uPoints > 2 ? 0.0 : (float(point) - 0.5) / float(uPoints - 1);
#ifdef CURVES
    followCurve(uRoots, texel);
#else
    hair.reach = float(point) * hair.step;
#endif
    hair.heading = hair.tangent;
    hair.tip = hair.root + offset;
#ifdef GUIDED
    returnToCurve();
#endif
    TURN_OPERATORS
    vec3 wanted = hair.heading;
    room = avoidBody(offset, room);
    hair.pushed += (hair.heading - wanted) * hair.step;
    offset += hair.heading * hair.step;
    uvec3 share = uvec3(ivec3(round(clamp(offset / uReach, -1.0, 1.0) * 32767.0))) & 65535u;
    // The sign of the width says that a tie holds the point.
    uint fourth = uAttracts ? span : packHalf2x16(vec2(0.0, width * taper)) | uint(hair.held == point) << 31;
    push(uvec2(share.x | share.y << 16, share.z | fourth));
  } while (++point <= uLastPoint);
  for (point = uLastPoint; (point & (PACKED - 1)) != 0; point++) push(uvec2(0u));
}
