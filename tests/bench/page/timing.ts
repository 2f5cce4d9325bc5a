import { fileOf } from '../../../scripts/studio/studio';
import { loadMesh } from '../../../src/pipeline/load-mesh';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Reading a pixel back returns only when all earlier work on the context is done. */
export function drain(gl) {
  const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
}

export function timeOnce(gl, work) {
  const start = performance.now();
  work();
  drain(gl);
  return performance.now() - start;
}

/** The median time of `runs` runs, after one to warm up. */
export function time(gl, runs, work) {
  timeOnce(gl, work);
  return median(Array.from({ length: runs }, () => timeOnce(gl, work)));
}

export async function meshOf(files) {
  const [[name, data]] = Object.entries(files);
  return (await loadMesh(fileOf(name, data))).mesh;
}
