// Entry `index` of a list that is stored row by row in a texture TABLE_WIDTH wide.
vec4 entryOf(sampler2D table, int index) {
  return texelFetch(table, ivec2(index & (TABLE_WIDTH - 1), index >> TABLE_SHIFT), 0);
}
