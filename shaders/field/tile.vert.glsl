// One instance a tile. `job` is the tile's column and row, then where its list of stamps starts, and its length.
in vec3 position;
in vec4 job;
uniform vec2 uTiles;
flat out ivec2 vList;

void main() {
  vList = ivec2(job.zw);
  gl_Position = vec4((job.xy + position.xy) / uTiles * 2.0 - 1.0, 0.0, 1.0);
}
