// A strand as a line or a ribbon that faces the camera. It is lit at its vertices, which are a few pixels apart.
#include "common/bands.glsl"
#include "common/encode.glsl"
#include "common/hash.glsl"
#include "scene/view.glsl"
#include "strands/curve.glsl"
#include "strands/hair-mass.glsl"

uniform sampler2D uRootColors;
uniform sampler2D uTipColors;
uniform sampler2D uTint;
uniform float uTinted;
// The colours and widths that guides came with, if uWidest is above 0.
uniform sampler2D uLooks;
uniform float uWidest;
uniform sampler2D uOpenness;
uniform vec2 uMeasuredPoints;
// 0 until the openness has been measured.
uniform float uMeasured;
uniform float uVariation;
uniform float uSheen;
uniform float uWetness;
uniform float uMedulla;
// How many strands each drawn one stands for.
uniform float uGain;
// A ribbon is at least x pixels wide, and y pixels wider than the hair.
uniform vec2 uPadding;
uniform uint uSample;

out vec3 vColor;
// Pixels from the middle, the hair's width in pixels, and the ribbon's.
out vec3 vAcross;

vec3 lightHair(Curve curve, vec3 view, vec4 own, vec3 given) {
  vec2 uv = vec2(mod(curve.anchor.y, 4096.0), floor(curve.anchor.y / 4096.0)) / 4095.0;
  vec4 root = texelFetch(uRootColors, curve.strand, 0);
  vec3 color = mix(root.rgb, texelFetch(uTipColors, curve.strand, 0).rgb, smoothstep(ROOT_ENDS, TIP_STARTS, curve.t));
  color *= mix(vec3(1.0), textureLod(uTint, uv, 0.0).rgb, uTinted * (1.0 - root.a));
  color = mix(color, given, float(given.r > 0.0) * (1.0 - root.a));
  color = banded(color, curve.t + own.w * 0.7 * uBanding.x, uPace / float(uLayout.z - 1), root.a);
  // More or less pigment, which leaves white hair white.
  vec3 depth = -2.2 * log(clamp(color, 0.02, 1.0)) * (1.0 + own.z * uVariation * 0.7 + uWetness * 0.45);

  // Water fills the gaps in the cuticle, and wets the core.
  float gloss = uSheen / 0.7 + uWetness;
  Fibre fibre = createFibre(curve.tangent, view, depth, uMedulla * (1.0 - uWetness), gloss, mix(0.24, 0.13, uWetness), own.x * 0.16);

  // How open the point is to the sky above and below has four bits each.
  vec4 measured = pointAt(uOpenness, curve.strand, int(max(curve.along - uMeasuredPoints.x, 0.0) / uMeasuredPoints.y + 0.5));
  float bits = floor(measured.a * 255.0 + 0.5);
  vec2 open = mix(vec2(0.15 + 0.4 * curve.t), vec2(floor(bits / 16.0), mod(bits, 16.0)) / 15.0, uMeasured);
  float share = open.x * 0.62 + open.y * 0.38;
  Mass mass = Mass(depth, max(share, 0.02), mix(view * 0.7, measured.xyz * 2.0 - 1.0, uMeasured));

  // A white, matte surface gives back 0.42 of a lamp's colour.
  const float LAMP = 0.42 * PI;
  vec2 jitter = bytesOf(hash(uint(gl_VertexID >> 1) + uSample * 0x9e3779b9u)).xy * 2.0 - 1.0;
  vec3 light = uKeyColor * LAMP * scatterMass(fibre, mass, uKeyDirection, keyLightAt(inLamp(0, curve.position), jitter, fibre, mass));
  float rim = lampAt(inLamp(1, curve.position), vec3(jitter, 1.5));
  light += uRimColor * (0.5 * LAMP) * scatterMass(fibre, mass, uRimDirection, Arriving(rim, vec3(0.0), vec3(rim)));
  vec3 sky = (uSkyColor * (open.x * 0.62 + 0.02) + uBounceColor * (open.y * 0.38 + 0.02)) / (share + 0.04);
  light += sky * 0.88 * scatterSky(fibre, mass);
  // The sky's own highlight, from above and in front, keeps the shaded side from going matt.
  vec3 overhead = view + uUp * 1.1;
  fibre.wide = fibre.tt = vec3(0.0);
  return light + uSkyColor * (open.x * 0.45 * PI) * scatterFibre(fibre, overhead / length(overhead));
}

void main() {
  Curve curve = findCurve();
  // Differences between single hairs average out within a pixel. A row of a tile is a tuft, whose own do not.
  vec4 tuft = bytesOf(hashCell(ivec3(curve.strand.x >> 4, curve.strand.y, 1), 0u));
  vec4 own = bytesOf(hashCell(ivec3(curve.strand, 0), 0u)) * 0.8 + tuft * 0.7 - 0.75;
  vec4 given = pointAt(uLooks, curve.strand, int(curve.along + 0.5)) * min(uWidest, 1.0);
  curve.width *= uWidest > 0.0 ? given.a * uWidest : 1.0;
  vec3 toEye = uEye - curve.position;
  float range = length(toEye);
  float pixel = range / uFocalPixels;
  float hair = curve.width * uGain / pixel;
#ifdef LINES
  vAcross = vec3(0.0, hair, 1.0);
#else
  float ribbon = curve.width > 0.0 ? max(hair + uPadding.y, uPadding.x) : 0.0;
  float side = float(gl_VertexID & 1) - 0.5;
  vec3 across = cross(curve.tangent, toEye);
  curve.position += across * (side * ribbon * pixel / max(length(across), 1e-9));
  vAcross = vec3(side * ribbon, hair, ribbon);
#endif
  gl_Position = uViewProjection * vec4(curve.position, 1.0);
  vColor = encodeLight(min(lightHair(curve, toEye / range, own, given.rgb), 2.4));
}
