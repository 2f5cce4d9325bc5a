// A points texture holds one copy of the sheet of roots for each point along a strand, side by side.
// A texel is a position in stage space and a width. Width 0 hides a point; a negative one holds it against the wind.

// The sheet's width, which is a power of two, its logarithm, and the points of a strand.
uniform ivec3 uLayout;

// The strand's texel in the sheet, and the point's number from the root.
ivec3 pointOfTexel(ivec2 texel) {
  return ivec3(texel.x & (uLayout.x - 1), texel.y, texel.x >> uLayout.y);
}

vec4 pointAt(sampler2D points, ivec2 strand, int index) {
  return texelFetch(points, ivec2(strand.x + (index << uLayout.y), strand.y), 0);
}
