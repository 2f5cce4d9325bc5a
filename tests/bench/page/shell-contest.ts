// What the benchmarks of shells share: the picture, the fur and the timing.
import { median, timeOnce } from './timing';

export const [WIDTH, HEIGHT] = [960, 540];
/** The length is a share of the model's diagonal. It is the same all over, so no layer is skipped as bald. */
export const FUR = { layers: 16, length: 0.03 };
export const VIEWS = {
  whole: { azimuth: 50, distance: 1.6 },
  close: { azimuth: 70, distance: 0.5, target: [0, -0.02, 0.08] },
};
const ROUNDS = 7;

export const createCanvas = () =>
  Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });

/** A round of a fast GPU draws many frames, or it would time the wait for the last one. */
const ROUND = 100;

function readPixels(canvas) {
  const gl = canvas.getContext('webgl2');
  const pixels = new Uint8Array(WIDTH * HEIGHT * 4);
  gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

/** The contender's picture, and the share of its pixels that differ from those of a view of nothing. */
function look({ canvas, draw }, camera) {
  camera.rotateY(Math.PI).updateMatrixWorld();
  draw(camera);
  const empty = readPixels(canvas);
  camera.rotateY(Math.PI).updateMatrixWorld();
  draw(camera);
  const changed = readPixels(canvas).filter((value, i) => i % 4 === 0 && Math.abs(value - empty[i]) > 4);
  return { coverage: changed.length / (WIDTH * HEIGHT), picture: canvas.toDataURL().split(',')[1] };
}

/** Each contender's time, coverage and picture. Taking turns spreads any change in the machine's load over all of them. */
export function takeTurns(camera, contenders) {
  const looks = contenders.map((contender) => look(contender, camera));
  const timeFrames = ({ canvas, draw }, frames) =>
    timeOnce(canvas.getContext('webgl2'), () => {
      for (let frame = 0; frame < frames; frame++) draw(camera);
    }) / frames;
  const frames = Math.ceil(ROUND / Math.min(...contenders.map((contender) => timeFrames(contender, 1))));
  const rounds = Array.from({ length: ROUNDS }, () => contenders.map((each) => timeFrames(each, frames)));
  return Object.fromEntries(
    contenders.map(({ name }, i) => [name, { ms: median(rounds.map((round) => round[i])), ...looks[i] }]),
  );
}
