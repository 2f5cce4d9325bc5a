ivec2 guideTexel(float number) {
  float row = floor((number + 0.5) / float(GUIDE_SHEET_WIDTH));
  return ivec2(number - row * float(GUIDE_SHEET_WIDTH), row);
}
