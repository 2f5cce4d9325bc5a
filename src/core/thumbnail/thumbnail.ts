import { linearToSrgb, srgbToLinear } from '../math/color';
import { clamp01 } from '../math/scalar';
import { add, distance, dot, lerp, normalize, vec3At, type Vec3 } from '../math/vec3';
import { measureBounds } from '../mesh/bounds';
import { axesToward, drawScene, SURFACE_SIZE, type Scene, type View } from './draw-scene';

/** Three sRGB bytes a pixel, top row first. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
}

export interface Framing {
  readonly center: Vec3;
  readonly radius: number;
}

/** Samples along each side of a pixel. */
const SAMPLES = 2;
const SHADOW_SIZE = 200;
/** Light dies away over this share of the radius once it is inside the hair. */
const SHADOW_DEPTH = 0.07;
export const BACKDROP: Vec3 = [39, 41, 46];

/** With y up, and the model facing +z. */
const [EYE, KEY, UP]: readonly Vec3[] = [
  [0.8, 0.28, 1],
  [0.05, 0.75, 0.8],
  [0, 1, 0],
];

const turned = ([x, y, z]: Vec3, up: 'y' | 'z'): Vec3 => (up === 'y' ? [x, y, z] : [x, -z, y]);

/** Around the solids and the hair's tips. */
export function frameScene({ solids, hair }: Scene): Framing {
  const corners = solids.map(measureBounds).flatMap(({ min, max }) => [min, max]);
  for (const { roots, points, positions, origin } of hair)
    for (let i = 0; i < roots.count; i += 50)
      corners.push(add(origin, vec3At(positions, i * points + points - 1)));
  const [least, most] = [Math.min, Math.max].map((pick) =>
    corners.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]),
  );
  return { center: lerp(least, most, 0.5), radius: distance(least, most) * 0.4 || 1 };
}

/** A lit three-quarter view, with shadows. */
export function drawThumbnail(
  scene: Scene,
  framing: Framing,
  width: number,
  upAxis: 'y' | 'z' = 'y',
): Picture {
  const [eye, key, up] = [EYE, KEY, UP].map((direction) => normalize(turned(direction, upAxis)));
  const size = width * SAMPLES;
  const view: View = { ...framing, size, axes: axesToward(eye, up) };
  const lamp: View = {
    ...framing,
    radius: framing.radius * 1.3,
    size: SHADOW_SIZE,
    axes: axesToward(key, up),
  };
  const { depths, surfaces } = drawScene(scene, view);
  const shadows = drawScene(scene, lamp, true).depths;
  const toLamp = lamp.axes.map((axis) => view.axes.map((own) => (dot(axis, own) * SHADOW_SIZE) / size / 1.3));
  const half = normalize(add(eye, key));

  function lightAt(x: number, y: number, depth: number): number {
    const [across, above, toward] = toLamp.map(
      (row) => row[0] * (x - size / 2) + row[1] * (size / 2 - y) + row[2] * depth,
    );
    const first = Math.floor(SHADOW_SIZE / 2 - above) * SHADOW_SIZE + Math.floor(SHADOW_SIZE / 2 + across);
    let light = 0;
    for (const tap of [0, 1, SHADOW_SIZE, SHADOW_SIZE + 1]) {
      const buried = (shadows[first + tap] ?? -Infinity) - toward - 2;
      light += buried > 0 ? Math.exp(-buried / (SHADOW_DEPTH * SHADOW_SIZE * 0.5)) : 1;
    }
    return light / 4;
  }

  const sums = new Float32Array(width * width * 3);
  const backdrop = BACKDROP.map((byte) => srgbToLinear(byte / 255));
  for (let pixel = 0; pixel < size * size; pixel++) {
    const [x, y, at] = [pixel % size, Math.floor(pixel / size), pixel * SURFACE_SIZE];
    const into = (Math.floor(y / SAMPLES) * width + Math.floor(x / SAMPLES)) * 3;
    if (depths[pixel] === -Infinity) {
      for (let k = 0; k < 3; k++) sums[into + k] += backdrop[k];
      continue;
    }
    const way = normalize([surfaces[at + 3], surfaces[at + 4], surfaces[at + 5]]);
    const light = lightAt(x, y, depths[pixel]);
    const isHair = surfaces[at + 6] > 0;
    const facing = Math.sign(dot(way, eye));
    const diffuse = isHair ? 1 - 0.7 * dot(way, key) ** 2 : Math.max(0, dot(way, key) * facing);
    const ambient = isHair ? 0.3 : 0.3 + 0.12 * dot(way, up) * facing;
    const shine = isHair ? 0.06 * light * (1 - dot(way, half) ** 2) ** 30 : 0;
    for (let k = 0; k < 3; k++)
      sums[into + k] += surfaces[at + k] * (ambient + 0.8 * diffuse * light) + shine;
  }
  const pixels = new Uint8Array(sums.length).map((_, i) =>
    Math.round(linearToSrgb(clamp01(sums[i] / SAMPLES ** 2)) * 255),
  );
  return { width, height: width, pixels };
}
