// The twins of the files in src/core/strands/operators. Each starts once a strand, and may turn each segment.
// A struct's first line holds what the operator's `compile` gives, under the same names; the rest is its own.
#include "common/noise.glsl"
#include "strands/hair.glsl"

struct Bend { float amount; bool towardComb, towardSkin; vec3 direction; };

void startBend(inout Bend op, uint seed) {
  op.direction = op.towardComb ? hair.comb : op.towardSkin ? -hair.normal : op.direction;
}

void turnBend(Bend op, float ramp) {
  turn(op.direction, op.amount * ramp);
}

struct Clump {
  float amount, variation, spacing, segments, letGo;
  float rate;
  vec3 free, gathered;
  ivec2 link;
};

// An attractor's root holds its id where a width would be, and its other points its length.
void startClump(inout Clump op, uint seed, sampler2D curves, int shift, uint link) {
  op.link = ivec2(int(link) & ((1 << shift) - 1), int(link) >> shift);
  float span = texelFetch(curves, op.link + ivec2(1 << shift, 0), 0).w;
  hair.lock = hash(uint(texelFetch(curves, op.link, 0).w) ^ seed);
  float chance = bytesOf(random(seed)).x;
  float loose = op.variation * (bytesOf(hair.lock).w * 0.5 + chance * chance * chance);
  float reach = smoothstep(0.1, 1.0, hair.span / op.spacing) * smoothstep(0.1, 0.4, span / max(hair.span, 1e-9));
  op.amount *= max(0.0, 1.0 - loose) * reach;
  op.rate = op.segments / max(span, 1e-9);
  op.free = op.gathered = hair.root;
}

void turnClump(inout Clump op, float ramp, sampler2D curves, int shift) {
  float place = min(hair.reach * op.rate, 1e4);
  float segment = min(floor(place), op.segments - 1.0);
  ivec2 texel = op.link + ivec2(int(segment) << shift, 0);
  vec3 aim = mix(texelFetch(curves, texel, 0).xyz, texelFetch(curves, texel + ivec2(1 << shift, 0), 0).xyz, place - segment);
  op.free += hair.heading * hair.step;
  float strayed = smoothstep(0.4 * op.letGo, op.letGo, distance(aim - hair.pushed, op.free));
  vec3 wanted = mix(op.free, aim - hair.pushed, min(1.0, op.amount * ramp) * (1.0 - strayed)) - op.gathered;
  hair.heading = unitOr(hair.heading * 0.05 + wanted / hair.step, hair.side);
  op.gathered += hair.heading * hair.step;
}

struct Noise {
  float amount, together, waves, frequency;
  float phase;
  vec3 drift;
};

void startNoise(inout Noise op, uint seed) {
  uint bits = random(seed);
  vec3 noise = valueNoise(hair.root * op.frequency, seed);
  op.drift = mix(scatter(bits), noise * 3.0, op.together);
  op.phase = mix(bytesOf(bits).w, noise.x + noise.y, op.together);
}

void turnNoise(Noise op, float ramp) {
  float turns = hair.t * op.waves;
  float slow = wave(turns + op.phase) * 0.8;
  float quick = wave(turns * 1.7 - op.phase * 2.0) * 0.5;
  turn(op.drift * 0.6 + op.drift.yzx * slow - op.drift.zxy * quick, op.amount * ramp);
}

struct Curl {
  float amount, turns;
  float phase;
};

void startCurl(inout Curl op, uint seed) {
  vec4 bytes = bytesOf(hash(hair.lock ^ seed));
  op.phase = bytes.x;
  op.turns *= 0.85 + 0.3 * bytes.y;
}

void turnCurl(Curl op, float ramp) {
  float angle = op.phase + op.turns * hair.t;
  vec3 across = unitOr(cross(hair.heading, hair.side), hair.normal);
  turn(cross(across, hair.heading) * wave(angle) + across * wave(angle + 0.25), op.amount * ramp * 1.6);
}

struct Coil {
  float amount, rate, switches;
  float shift, joins;
  uint bits;
};

void startCoil(inout Coil op, uint seed) {
  vec4 bytes = bytesOf(random(seed));
  op.bits = hash(hair.lock ^ seed);
  op.shift = bytes.x - 0.5;
  op.joins = mix(0.1, 0.6, bytes.y);
}

void turnCoil(Coil op, float ramp) {
  vec4 lock = bytesOf(op.bits);
  float stretches = hair.reach * op.rate * (0.85 + 0.3 * lock.y) / 2.0 + lock.z;
  vec4 luck = bytesOf(hash(op.bits + uint(stretches)));
  float within = fract(stretches);
  float hand = (luck.x < 0.5 * op.switches) != (lock.w < 0.5) ? -2.0 : 2.0;
  float slack = luck.y < 0.3 * op.switches ? 0.8 * wave(within / 2.0) : 0.0;
  float angle = lock.x + hand * within + op.shift * (1.0 - smoothstep(0.5 * op.joins, op.joins, hair.t));
  vec3 across = unitOr(cross(hair.heading, hair.side), hair.normal);
  turn(cross(across, hair.heading) * wave(angle) + across * wave(angle + 0.25), op.amount * ramp * 2.6 * (1.0 - slack));
}

struct Tie {
  float amount, radius, fall, slack, fullness, period; vec3 center, twin, outward, down;
  vec3 side, placed, way;
  vec2 inRing, inLock;
  float phase, past, rise, lead;
};

void startTie(inout Tie op, uint seed) {
  bool isSecond = distance(hair.root, op.twin) < distance(hair.root, op.center);
  op.outward = isSecond ? reflect(op.outward, unitOr(op.twin - op.center, op.down)) : op.outward;
  op.center = isSecond ? op.twin : op.center;
  op.side = unitOr(cross(op.outward, op.down), hair.side);
  vec3 away = hair.root - op.center;
  op.amount *= float(hair.span > 1.3 * length(away));
  float onTop = smoothstep(0.15, 0.55, -dot(hair.normal, op.down));
  op.lead = op.slack * length(away) * onTop + 1e-9;
  op.rise = dot(away, op.down) < 0.4 * length(away) ? 0.45 : 0.0;
  vec3 chance = scatter(random(seed));
  vec2 place = vec2(dot(away, op.side), dot(away, cross(op.side, op.outward)));
  op.inRing = place * (0.8 * min(1.0, length(away) / (9.0 * op.radius)) / (length(place) + 1e-9)) + 0.25 * chance.xy;
  op.inLock = chance.xz * (0.62 * sqrt(chanceOf(random(seed + 1u))) / (length(chance.xz) + 1e-6));
  op.phase = float((random(seed + 2u) >> 8) % 3u) / 3.0;
  op.past = -1.0;
}

vec3 aimInTail(inout Tie op, float ahead) {
  float past = op.past + ahead;
  float turned = (op.past + ahead / 2.0) / op.fall;
  op.way = unitOr(op.outward + op.down * (turned + 2.0 * turned * turned), op.down);
  float radii = past / op.radius;
  float girth = 1.0 + op.fullness * 2.4 * smoothstep(0.0, 8.0, radii) * (1.0 - 0.6 * smoothstep(9.0, 30.0, radii));
  float plaited = op.period > 0.0 ? smoothstep(0.0, 2.5, radii) : 0.0;
  float turns = op.period > 0.0 ? past / op.period + op.phase : 0.0;
  vec2 place = mix(op.inRing * girth, op.inLock + vec2(wave(turns), 0.55 * wave(2.0 * turns)), plaited) * op.radius;
  return op.center + op.way * ahead + op.side * place.x + cross(op.side, op.way) * place.y - op.placed;
}

void turnTie(inout Tie op, float ramp) {
  if (op.amount == 0.0) return;
  vec3 wanted;
  if (op.past < 0.0) {
    wanted = op.center + (op.side * op.inRing.x + cross(op.side, op.outward) * op.inRing.y) * op.radius - hair.tip;
    float gap = length(wanted);
    wanted -= op.down * (op.rise * gap * smoothstep(3.0, 12.0, gap / op.radius));
    hair.held = hair.point;
    op.past = gap < hair.step + 0.6 * op.radius ? 0.0 : -1.0;
    op.placed = hair.tip + wanted * min(1.0, hair.step / (gap + 1e-9));
  } else {
    float ahead = hair.step * clamp(hair.step / (length(aimInTail(op, hair.step)) + 1e-9), 0.4, 1.4);
    wanted = aimInTail(op, ahead);
    wanted = unitOr(wanted, op.way);
    op.center += op.way * ahead;
    op.past += ahead;
    op.placed += wanted * hair.step;
  }
  float drawn = op.past < 0.0 ? smoothstep(0.0, op.lead, hair.reach) : 1.0;
  float share = min(1.0, op.amount * ramp) * drawn * drawn;
  hair.heading *= 1.0 - share;
  turn(unitOr(wanted, op.outward), share);
}

struct Gravity { float amount; vec3 down; };

void startGravity(inout Gravity op, uint seed) {
  op.amount *= hair.span;
}

void turnGravity(Gravity op, float ramp) {
  float load = op.amount * hair.t * ramp;
  turn(op.down, load + load * load);
}

struct Cut { float amount, ragged; };

void startCut(Cut op, uint seed) {
  hair.span *= 1.0 - op.amount * (1.0 - op.ragged * chanceOf(random(seed)));
}

void turnCut(Cut op, float ramp) {}

struct Strays {
  float amount, share;
  vec3 away;
};

void startStrays(inout Strays op, uint seed) {
  uint bits = random(seed);
  op.amount *= float(chanceOf(bits) < op.share);
  op.away = scatter(hash(bits)) + hair.normal * 0.6;
}

void turnStrays(Strays op, float ramp) {
  turn(op.away, op.amount * ramp);
}

struct Width { float amount, variation; };

void startWidth(Width op, uint seed) {
  hair.width *= op.amount * (1.0 - op.variation * chanceOf(random(seed)));
}

void turnWidth(Width op, float ramp) {}
