import { DEFAULT_VALUES } from '../../src/core/attributes';
import { flowFromPoint } from '../../src/core/flow/flow-from-point';
import {
  createFill,
  createGroom,
  createLayer,
  createSphere,
  createVolume,
} from '../../src/core/groom/create';
import type { Groom, Volume, VolumeSettings } from '../../src/core/groom/groom';
import { DEFAULT_LOOK } from '../../src/core/groom/look';
import { applyBasis, basisFromEuler } from '../../src/core/math/rotation';
import { add, ORIGIN, type Vec3 } from '../../src/core/math/vec3';
import type { Geometry } from '../../src/core/mesh/mesh';
import { summariseShape } from '../../src/core/refit/summarise-shape';
import { roundFor, roundVector } from '../../src/core/surface/vectors';
import { EAR, EYE, FOX, NOSE, SMILE, sweepTail, TAIL } from './fox-shape';
import { project, spline, type Knot } from './sculpt';

type Settings = Partial<VolumeSettings>;

const RED = { rootColor: '#b8430f', tipColor: '#f58a2e' };
const RUSSET = { rootColor: '#82280b', tipColor: '#d05a1a' };
const GOLD = { rootColor: '#d9701f', tipColor: '#ffb85e' };
const CREAM = { rootColor: '#ecd3b0', tipColor: '#fff8ec' };
const SOOT = { rootColor: '#22130f', tipColor: '#43271c' };
const BOTH = { mirror: 'x', mirrorDirection: true } as const;

const tidy = (point: Vec3): Vec3 => roundVector(1, 4, point);
const inLayer = (layer: string, volumes: Volume[]): Volume[] =>
  volumes.map((volume) => ({ ...volume, layer }));
const within = (frame: { center: Vec3; rotation: Vec3 }, local: Vec3): Vec3 =>
  tidy(add(frame.center, applyBasis(basisFromEuler(frame.rotation), local)));

function ball(name: string, center: Vec3, radius: number, settings: Settings): Volume {
  return createSphere(tidy(center), radius, { name, ...settings });
}

function oval(name: string, center: Vec3, radii: Vec3, rotation: Vec3, settings: Settings): Volume {
  return createVolume({ shape: 'ellipsoid', center, radii, rotation }, { name, ...settings });
}

function tube(name: string, knots: readonly Knot[], settings: Settings, place = sweepTail): Volume {
  const path = spline(knots, 2);
  const points = path.map(([x, y, z]) => tidy(place([x, y, z])));
  return createVolume(
    { shape: 'tube', points, radii: path.map((knot) => roundFor(1, 4, knot[3])) },
    { name, ...settings },
  );
}

/** A tube that lies on the skin, as a brush would draw it. */
function stroke(name: string, knots: readonly Knot[], settings: Settings): Volume {
  return tube(name, knots, settings, (point) => sweepTail(project(FOX, point)));
}

function pattern(name: string, settings: Settings): Volume {
  return createVolume({ shape: 'everywhere', center: ORIGIN, rotation: ORIGIN }, { name, ...settings });
}

const coat = (): Volume[] => [
  pattern('Golden patches', {
    strength: 0.4,
    fill: createFill('noise', 0.045, { softness: 1, coverage: 0.4 }),
    values: GOLD,
  }),
  stroke(
    'Dark back',
    [
      [0, 0.41, 0.12, 0.05],
      [0, 0.33, 0.03, 0.07],
      [0, 0.23, 0.02, 0.065],
      [0, 0.21, -0.08, 0.06],
      [0, 0.23, -0.18, 0.04],
    ],
    {
      falloff: 1,
      strength: 0.75,
      values: RUSSET,
    },
  ),
  pattern('Uneven length', {
    blend: 'add',
    fill: createFill('noise', 0.028, { softness: 1, seed: 4 }),
    values: { length: 0.06, clumping: 0.2 },
  }),
  tube(
    'Belly',
    [
      [0, 0.1, 0.06, 0.05],
      [0, 0.095, -0.01, 0.058],
      [0, 0.11, -0.1, 0.036],
    ],
    { values: { ...CREAM, length: 0.42, inclination: 0.45 } },
  ),
  tube(
    'Tail',
    TAIL.slice(1).map(([x, y, z, radius]) => [x, y, z, radius + 0.04]),
    {
      falloff: 0.3,
      flow: 'along',
      values: { length: 0.95, inclination: 0.42, clumping: 0.45, scraggle: 0.16, stiffness: 0.4 },
    },
  ),
];

const legs = (): Volume[] => [
  createVolume(
    { shape: 'halfspace', center: [0, 0.135, 0], rotation: ORIGIN, depth: 0.07 },
    {
      name: 'Short on the legs',
      falloff: 1,
      blend: 'min',
      values: { length: 0.13, clumping: 0.1 },
    },
  ),
  createVolume(
    { shape: 'halfspace', center: [0, 0.098, 0], rotation: ORIGIN, depth: 0.045 },
    { name: 'Socks', falloff: 1, values: SOOT },
  ),
  createVolume(
    { shape: 'halfspace', center: [0, 0.035, 0], rotation: ORIGIN, depth: 0.03 },
    { name: 'Paws', falloff: 1, values: { length: 0.06 } },
  ),
];

function ears(): Volume[] {
  const forward = roundVector(1, 3, basisFromEuler(EAR.rotation)[2]);
  const along = (...knots: Knot[]): Knot[] =>
    knots.map(([x, y, z, radius]) => [...within(EAR, [x, y, z]), radius]);
  return [
    tube('Velvet', along([0, 0.065, -0.005, 0.066], [0, 0.13, 0, 0.04]), {
      ...BOTH,
      falloff: 0.25,
      flow: 'along',
      values: { length: 0.13, clumping: 0.1, inclination: 0.55 },
    }),
    ball('Dark tips', within(EAR, [0, 0.14, -0.02]), 0.098, { ...BOTH, falloff: 0.4, values: SOOT }),
    oval('Inner ear', within(EAR, [0, 0.055, 0]), [0.043, 0.075, 0.04], EAR.rotation, {
      ...BOTH,
      falloff: 0.25,
      facing: { direction: forward, angle: 85 },
      values: { rootColor: '#d99a84', tipColor: '#ffeedd' },
    }),
    tube(
      'Tufts',
      along([-0.02, 0.03, 0.002, 0.022], [-0.02, 0.055, -0.004, 0.018], [-0.012, 0.08, -0.004, 0.012]),
      {
        ...BOTH,
        falloff: 0.7,
        facing: { direction: forward, angle: 95 },
        values: { ...CREAM, length: 0.5, clumping: 0.6, inclination: 0.3 },
      },
    ),
  ];
}

const face = (): Volume[] => [
  ball('Short on the face', [0, 0.32, 0.22], 0.125, {
    falloff: 0.55,
    values: { length: 0.13, clumping: 0.05, scraggle: 0.04 },
  }),
  tube(
    'Cream cheeks',
    [
      [0, 0.262, 0.255, 0.032],
      [0.02, 0.255, 0.21, 0.047],
      [0.058, 0.255, 0.17, 0.056],
      [0.105, 0.268, 0.125, 0.046],
    ],
    { ...BOTH, falloff: 0.25, values: CREAM },
  ),
  ball('Short muzzle', [0, 0.285, 0.26], 0.07, { values: { length: 0.05 } }),
  oval('Pale round the eyes', within(EYE, [0, 0, 0.018]), [0.042, 0.044, 0.036], EYE.rotation, {
    ...BOTH,
    falloff: 0.6,
    values: GOLD,
  }),
  ball('Clear of the eyes', within(EYE, [0, 0, 0.018]), 0.05, {
    ...BOTH,
    blend: 'min',
    falloff: 0.45,
    values: { length: 0.035 },
  }),
  stroke(
    'Brows',
    [
      [0.026, 0.369, 0.198, 0.009],
      [0.04, 0.375, 0.19, 0.011],
      [0.055, 0.372, 0.183, 0.006],
    ],
    { ...BOTH, falloff: 0.7, values: { ...CREAM, length: 0.14 } },
  ),
  oval('Lids', within(EYE, [0.001, 0.003, 0.014]), [0.0325, 0.033, 0.03], [-4, 22, 12], {
    ...BOTH,
    falloff: 0.12,
    parts: ['body'],
    values: { ...SOOT, length: 0.015 },
  }),
  stroke('Smile', SMILE, { ...BOTH, falloff: 0.5, values: { ...SOOT, length: 0.01 } }),
];

function eyesAndNose(): Volume[] {
  const flat = (color: string): Settings['values'] => ({ rootColor: color, tipColor: color });
  const onEye = (
    name: string,
    x: number,
    y: number,
    radius: number,
    color: string,
    falloff: number,
  ): Volume => {
    const [a, b, c] = EYE.radii;
    const center = within(EYE, [x, y, c * Math.sqrt(1 - (x / a) ** 2 - (y / b) ** 2)]);
    return ball(name, center, radius, { mirror: 'x', parts: ['eyes'], falloff, values: flat(color) });
  };
  return [
    ball('Whites', EYE.center, 0.05, { mirror: 'x', parts: ['eyes'], falloff: 0, values: flat('#f4ebdd') }),
    onEye('Iris rim', -0.004, 0.001, 0.0262, '#2a1206', 0.04),
    onEye('Iris', -0.004, 0.001, 0.0245, '#8f430c', 0.12),
    onEye('Iris glow', -0.004, -0.01, 0.0155, '#f2a52c', 0.9),
    onEye('Pupil', -0.0045, 0.002, 0.0162, '#0b0706', 0.07),
    ball('Nose', NOSE.center, 0.03, { parts: ['nose'], falloff: 0, values: flat('#1d1414') }),
  ];
}

const combing = (): Volume[] => [
  stroke(
    'Cheek sweep',
    [
      [0.05, 0.28, 0.195, 0.025],
      [0.085, 0.28, 0.165, 0.035],
      [0.12, 0.28, 0.12, 0.035],
    ],
    { ...BOTH, falloff: 0.8, flow: 'along', values: { inclination: 0.5 } },
  ),
  stroke(
    'Forelock',
    [
      [0, 0.385, 0.185, 0.018],
      [0, 0.41, 0.15, 0.028],
      [0, 0.417, 0.12, 0.026],
    ],
    { falloff: 0.9, flow: 'along', values: { length: 0.6, inclination: 0.3, clumping: 0.7 } },
  ),
  stroke(
    'Chest',
    [
      [0, 0.23, 0.14, 0.05],
      [0, 0.17, 0.125, 0.055],
      [0, 0.12, 0.1, 0.035],
    ],
    { falloff: 0.8, flow: 'along', values: { inclination: 0.5 } },
  ),
];

export function makeFoxGroom(mesh: Geometry): Groom {
  const volumes = [
    ...flowFromPoint(mesh, [0, 0.29, 0.268], { layer: 'Flow from the nose' }),
    ...inLayer('Coat', [...coat(), ...legs()]),
    ball('Chest ruff', [0, 0.19, 0.14], 0.082, {
      falloff: 0.4,
      values: { ...CREAM, length: 0.72, clumping: 0.5 },
    }),
    ball('Tail tip', sweepTail([0, 0.4, -0.3]), 0.098, { falloff: 0.25, values: CREAM }),
    ...inLayer('Ears', ears()),
    ...inLayer('Face', face()),
    ball('Cheek tufts', [0.122, 0.278, 0.112], 0.055, {
      ...BOTH,
      falloff: 0.8,
      values: { length: 0.7, clumping: 0.6 },
    }),
    ...inLayer('Comb strokes', combing()),
    ...inLayer('Eyes and nose', eyesAndNose()),
  ];
  return createGroom(0.05, {
    base: {
      ...DEFAULT_VALUES,
      ...RED,
      length: 0.36,
      scraggle: 0.1,
      clumping: 0.2,
      inclination: 0.55,
      direction: [0, 0, -1],
    },
    look: { ...DEFAULT_LOOK },
    furless: ['eyes', 'nose'],
    layers: [...new Set(volumes.flatMap(({ layer }) => layer ?? []))].map((name) => createLayer(name)),
    volumes,
    madeOn: summariseShape(mesh),
  });
}
