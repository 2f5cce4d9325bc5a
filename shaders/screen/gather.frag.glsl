// Blended into the running mean of the frames so far.
uniform sampler2D uFrame;
out vec4 color;

void main() {
  color = texelFetch(uFrame, ivec2(gl_FragCoord.xy), 0);
}
