// Turns the field at each guide into the curve of its hair.
#include "common/hair.glsl"
#include "common/noise.glsl"
#include "common/table.glsl"

uniform sampler2D uGuideMaps[5];
uniform sampler2D uPositions;
uniform sampler2D uGrowth;
uniform sampler2D uLinks;
uniform sampler2D uNeighbours;
uniform float uMaxLength;
uniform float uWetness;
uniform vec3 uGravity;
uniform uint uSeed;
// The steps that a value is rounded to, as an engine's 8-bit map would.
uniform float uLevels;

layout(location = 0) out vec4 lean;
layout(location = 1) out vec4 bend;

vec4 fetchMap(sampler2D map, ivec2 texel) {
  return round(texelFetch(map, texel, 0) * uLevels) / uLevels;
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec4 maps[3] = vec4[](fetchMap(uGuideMaps[0], texel), fetchMap(uGuideMaps[1], texel), fetchMap(uGuideMaps[2], texel));
  vec3 position = texelFetch(uPositions, texel, 0).xyz;
  vec3 normal = texelFetch(uGrowth, texel, 0).xyz;
  float reach = lengthOf(maps) * uMaxLength;

  float longest = lengthOf(maps);
  float densest = densityOf(maps);
  ivec2 links = ivec2(texelFetch(uLinks, texel, 0).xy);
  for (int link = links.x; link < links.x + min(links.y, 256); link++) {
    int other = int(entryOf(uNeighbours, link >> 2)[link & 3]);
    vec4 theirs[1] = vec4[](fetchMap(uGuideMaps[0], ivec2(other % GUIDE_SHEET_WIDTH, other / GUIDE_SHEET_WIDTH)));
    longest = max(longest, lengthOf(theirs));
    densest = max(densest, densityOf(theirs));
  }

  vec3 combed = leanOf(directionOf(maps), inclinationOf(maps), normal);
  vec3 rough = valueNoise(position * 22.0, uSeed) * scraggleOf(maps) * 1.3;
  // Long, soft or wet hair sags most. Sag is the spring's rest state, so it needs no simulation.
  float softness = (1.0 - 0.9 * stiffnessOf(maps)) * (1.0 + uWetness);
  vec3 pull = rough + uGravity * softness * min(reach * 45.0, 4.0);
  lean = vec4(combed + (rough - normal * dot(rough, normal)) * 0.5, reach);
  bend = vec4(combed * 0.45 + pull - normal * dot(pull, normal), densest > 0.0 ? longest * uMaxLength : 0.0);
}
