// The twin of src/core/strands/operators.ts. Each operator starts once a strand, and may turn each segment.
#include "common/noise.glsl"
#include "strands/hair.glsl"

struct Operator {
  float amount;
  float other;
  vec3 vector;
  uint seed;
  float phase;
  // For a clump: where the strand would be without it and with it, and the attractor's texel.
  vec3 free;
  vec3 gathered;
  ivec2 link;
};

Operator operatorOf(vec2 amounts, vec3 vector, uint seed) {
  return Operator(amounts.x, amounts.y, vector, seed, 0.0, hair.root, hair.root, ivec2(0));
}

void startBend(inout Operator op) {
  op.vector = op.other < 0.5 ? hair.comb : op.other < 1.5 ? -hair.normal : op.vector;
}

void turnBend(inout Operator op, float ramp) {
  turn(op.vector, op.amount * ramp);
}

// An attractor's root holds its id where a width would be, and its other points its length.
void startClump(inout Operator op, sampler2D curves, int shift, uint link) {
  op.link = ivec2(int(link) & ((1 << shift) - 1), int(link) >> shift);
  float length = texelFetch(curves, op.link + ivec2(1 << shift, 0), 0).w;
  hair.lock = hash(uint(texelFetch(curves, op.link, 0).w) ^ op.seed);
  float own = bytesOf(random(op.seed)).x;
  float loose = op.other * (bytesOf(hair.lock).w * 0.5 + own * own * own);
  float reach = smoothstep(0.1, 1.0, hair.length / op.vector.x) * smoothstep(0.1, 0.4, length / max(hair.length, 1e-9));
  op.amount *= max(0.0, 1.0 - loose) * reach;
  op.phase = op.vector.y / max(length, 1e-9);
}

void turnClump(inout Operator op, float ramp, sampler2D curves, int shift) {
  float along = min(float(hair.point) * hair.step * op.phase, 1e4);
  float segment = min(floor(along), op.vector.y - 1.0);
  ivec2 texel = op.link + ivec2(int(segment) << shift, 0);
  vec3 aim = mix(texelFetch(curves, texel, 0).xyz, texelFetch(curves, texel + ivec2(1 << shift, 0), 0).xyz, along - segment);
  op.free += hair.heading * hair.step;
  vec3 wanted = mix(op.free, aim - hair.pushed, min(1.0, op.amount * ramp)) - op.gathered;
  hair.heading = unitOr(hair.heading * 0.05 + wanted / hair.step, hair.side);
  op.gathered += hair.heading * hair.step;
}

void startNoise(inout Operator op) {
  uint bits = random(op.seed);
  vec3 noise = valueNoise(hair.root * op.vector.y, op.seed);
  op.free = mix(scatter(bits), noise * 3.0, op.other);
  op.phase = mix(bytesOf(bits).w, noise.x + noise.y, op.other);
}

void turnNoise(inout Operator op, float ramp) {
  float turns = hair.t * op.vector.x;
  float slow = wave(turns + op.phase) * 0.8;
  float quick = wave(turns * 1.7 - op.phase * 2.0) * 0.5;
  turn(op.free * 0.6 + op.free.yzx * slow - op.free.zxy * quick, op.amount * ramp);
}

void startCurl(inout Operator op) {
  vec4 bytes = bytesOf(hash(hair.lock ^ op.seed));
  op.phase = bytes.x;
  op.other *= 0.85 + 0.3 * bytes.y;
}

void turnCurl(inout Operator op, float ramp) {
  float angle = op.phase + op.other * hair.t;
  vec3 across = unitOr(cross(hair.heading, hair.side), hair.normal);
  turn(cross(across, hair.heading) * wave(angle) + across * wave(angle + 0.25), op.amount * ramp * 1.6);
}

void startGravity(inout Operator op) {
  op.amount *= hair.length;
}

void turnGravity(inout Operator op, float ramp) {
  float load = op.amount * hair.t * ramp;
  turn(op.vector, load + load * load);
}

void startCut(inout Operator op) {
  hair.length *= 1.0 - op.amount * (1.0 - op.other * chanceOf(random(op.seed)));
}

void startStrays(inout Operator op) {
  uint bits = random(op.seed);
  op.amount *= float(chanceOf(bits) < op.other);
  op.vector = scatter(hash(bits)) + hair.normal * 0.6;
}

void turnStrays(inout Operator op, float ramp) {
  turn(op.vector, op.amount * ramp);
}

void startWidth(inout Operator op) {
  hair.width *= op.amount * (1.0 - op.other * chanceOf(random(op.seed)));
}
