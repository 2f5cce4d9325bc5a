// The twin of src/core/base/hash.ts.
uint hash(uint x) {
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}

const uvec3 CELL_FACTORS = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

uint hashCell(ivec3 cell, uint seed) {
  uvec3 c = uvec3(cell) * CELL_FACTORS;
  return hash(c.x ^ c.y ^ c.z ^ seed);
}

vec4 bytesOf(uint bits) {
  return vec4(ivec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u)) / 255.0;
}
