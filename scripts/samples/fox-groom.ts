// The fox's colours are all in the preset's layer, and its shape is outside it, so a new preset keeps the haircut.
import { DEFAULT_VALUES } from '../../src/core/document/attributes';
import { flowFromPoint } from '../../src/core/edit/flow/flow-from-point';
import { createFill, createGroom, createLayer } from '../../src/core/document/create';
import type { Groom, Volume } from '../../src/core/document/groom';
import { DEFAULT_LOOK } from '../../src/core/document/look';
import type { Maker } from '../../src/core/document/tables';
import { basisFromEuler } from '../../src/core/base/rotation';
import type { Geometry } from '../../src/core/geometry/mesh/mesh';
import { summariseShape } from '../../src/core/edit/refit/summarise-shape';
import { roundVector } from '../../src/core/base/vec3';
import { EAR, EYE, NOSE, SMILE, sweepTail, TAIL } from './fox-shape';
import { ball, below, inLayer, oval, pattern, stroke, tube, within, type Settings } from './fox-volumes';
import type { Knot } from './sculpt';

const RED = { rootColor: '#c24e16', tipColor: '#f28c38' };
const RUSSET = { rootColor: '#8f3010', tipColor: '#cf5c20' };
const GOLD = { rootColor: '#e08434', tipColor: '#ffbe72' };
const CREAM = { rootColor: '#f8e6cc', tipColor: '#fffcf5' };
const SOOT = { rootColor: '#2c1913', tipColor: '#573425' };
const flat = (color: string): Settings['values'] => ({ rootColor: color, tipColor: color });

const BOTH = { mirror: 'x', mirrorDirection: true } as const;
const INSIDE_EARS = {
  ...BOTH,
  facing: { direction: roundVector(1, 3, basisFromEuler(EAR.rotation)[2]), angle: 85 },
};
const onEar = (...knots: Knot[]): Knot[] =>
  knots.map(([x, y, z, radius]) => [...within(EAR, [x, y, z]), radius]);
const EAR_TUFT = onEar(
  [-0.022, 0.035, 0.002, 0.02],
  [-0.026, 0.06, -0.002, 0.017],
  [-0.016, 0.09, -0.002, 0.011],
);

const colours = (): Volume[] => [
  pattern('Golden patches', {
    strength: 0.4,
    fill: createFill('noise', 0.045, { softness: 1, coverage: 0.4 }),
    values: GOLD,
  }),
  stroke(
    'Dark back',
    [
      [0, 0.41, 0.1, 0.05],
      [0, 0.33, 0.03, 0.07],
      [0, 0.23, 0.02, 0.065],
      [0, 0.21, -0.08, 0.06],
      [0, 0.23, -0.18, 0.04],
    ],
    {
      falloff: 1,
      strength: 0.7,
      values: RUSSET,
    },
  ),
  tube(
    'Cream belly',
    [
      [0, 0.1, 0.06, 0.045],
      [0, 0.095, -0.01, 0.058],
      [0, 0.11, -0.1, 0.036],
    ],
    { values: CREAM },
  ),
  tube(
    'Cream chest',
    [
      [0, 0.235, 0.15, 0.078],
      [0, 0.18, 0.135, 0.066],
      [0, 0.125, 0.105, 0.036],
    ],
    { falloff: 0.35, values: CREAM },
  ),
  tube(
    'Cream cheeks',
    [
      [0, 0.26, 0.255, 0.034],
      [0.02, 0.255, 0.21, 0.049],
      [0.058, 0.255, 0.17, 0.058],
      [0.105, 0.268, 0.125, 0.05],
    ],
    {
      ...BOTH,
      falloff: 0.25,
      values: CREAM,
    },
  ),
  ball('White tail tip', sweepTail([0, 0.4, -0.3]), 0.112, { falloff: 0.25, values: CREAM }),
  below('Socks', 0.1, 0.05, { values: SOOT }),
  ball('Dark ear backs', within(EAR, [0, 0.14, -0.025]), 0.105, { ...BOTH, falloff: 0.4, values: SOOT }),
  oval('Pale inner ears', within(EAR, [0, 0.058, 0]), [0.043, 0.07, 0.036], EAR.rotation, {
    ...INSIDE_EARS,
    falloff: 0.25,
    values: CREAM,
  }),
  oval('Pink inner ears', within(EAR, [0.005, 0.055, -0.014]), [0.03, 0.056, 0.026], EAR.rotation, {
    ...INSIDE_EARS,
    falloff: 0.8,
    values: { rootColor: '#a85f50', tipColor: '#dd9d88' },
  }),
  oval('Gold round the eyes', within(EYE, [0, 0, 0.018]), [0.045, 0.048, 0.036], EYE.rotation, {
    ...BOTH,
    falloff: 0.55,
    values: GOLD,
  }),
  stroke(
    'Brows',
    [
      [0.029, 0.374, 0.196, 0.009],
      [0.04, 0.376, 0.19, 0.01],
      [0.052, 0.372, 0.185, 0.006],
    ],
    { ...BOTH, falloff: 0.8, values: CREAM },
  ),
];

const trim = (): Volume[] => [
  pattern('Uneven length', {
    blend: 'add',
    fill: createFill('noise', 0.028, { softness: 1, seed: 4 }),
    values: { length: 0.08, clumping: 0.15 },
  }),
  below('Short legs', 0.14, 0.08, { blend: 'multiply', values: { length: 0.36, clumping: 0.4 } }),
  below('Shorter paws', 0.04, 0.03, { blend: 'multiply', values: { length: 0.35 } }),
  tube('Velvet ears', onEar([0, 0.07, -0.005, 0.066], [0, 0.13, 0, 0.04]), {
    ...BOTH,
    falloff: 0.3,
    blend: 'multiply',
    values: { length: 0.32, clumping: 0.4 },
  }),
  tube('Ear tufts', EAR_TUFT, {
    ...INSIDE_EARS,
    falloff: 0.7,
    values: { length: 0.55, clumping: 0.6, inclination: 0.4, direction: [1, 0.4, 0] },
  }),
  ball('Short face', [0, 0.325, 0.22], 0.125, {
    falloff: 0.6,
    blend: 'multiply',
    values: { length: 0.34, clumping: 0.2, scraggle: 0.4, curl: 0.3 },
  }),
  ball('Shorter muzzle', [0, 0.285, 0.26], 0.075, { blend: 'multiply', values: { length: 0.4 } }),
  ball('Clear of the eyes', within(EYE, [0, 0, 0.018]), 0.05, {
    ...BOTH,
    blend: 'min',
    falloff: 0.45,
    values: { length: 0.05 },
  }),
];

const combing = (): Volume[] => [
  tube(
    'Bushy tail',
    TAIL.slice(1).map(([x, y, z, radius]) => [x, y, z, radius + 0.04]),
    {
      falloff: 0.3,
      flow: 'along',
      values: { length: 1, inclination: 0.45, clumping: 0.42, scraggle: 0.14, stiffness: 0.4 },
    },
  ),
  tube('Up the ears', onEar([0, 0.085, -0.005, 0.052], [0, 0.14, 0, 0.04]), {
    ...BOTH,
    falloff: 0.3,
    flow: 'along',
  }),
  stroke(
    'Cheek sweep',
    [
      [0.05, 0.285, 0.195, 0.025],
      [0.085, 0.28, 0.165, 0.035],
      [0.12, 0.275, 0.125, 0.04],
    ],
    { ...BOTH, falloff: 0.8, flow: 'along', values: { inclination: 0.5 } },
  ),
  stroke(
    'Down the chest',
    [
      [0, 0.23, 0.14, 0.05],
      [0, 0.17, 0.125, 0.055],
      [0, 0.12, 0.1, 0.035],
    ],
    { falloff: 0.8, flow: 'along', values: { inclination: 0.45 } },
  ),
];

const tufts = (): Volume[] => [
  ball('Chest ruff', [0, 0.195, 0.135], 0.075, { falloff: 0.6, values: { length: 0.9, clumping: 0.5 } }),
  ball('Cheek tufts', [0.12, 0.278, 0.118], 0.052, {
    ...BOTH,
    falloff: 0.8,
    values: { length: 0.85, clumping: 0.55, inclination: 0.3 },
  }),
  ball('Forelock', [0, 0.416, 0.152], 0.032, {
    falloff: 0.8,
    values: { length: 0.85, clumping: 0.7, inclination: 0.18 },
  }),
];

function features(): Volume[] {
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
  const line = { mirror: 'x', parts: ['body'], values: { ...flat('#24130e'), length: 0.012 } } as const;
  const lash: Knot[] = [
    [-0.019, 0.016, 0.022, 0.003],
    [-0.004, 0.026, 0.022, 0.0052],
    [0.015, 0.024, 0.018, 0.0062],
    [0.028, 0.014, 0.013, 0.006],
    [0.037, 0.013, 0.008, 0.003],
  ];
  return [
    oval('Lids', within(EYE, [0, 0, 0.016]), [0.0305, 0.0285, 0.03], EYE.rotation, { ...line, falloff: 0.1 }),
    stroke(
      'Lashes',
      lash.map(([x, y, z, radius]) => [...within(EYE, [x, y, z]), radius]),
      { ...line, falloff: 0.35 },
    ),
    stroke('Smile', SMILE, { ...line, falloff: 0.5 }),
    ball('Whites', EYE.center, 0.05, { mirror: 'x', parts: ['eyes'], falloff: 0, values: flat('#efe4d4') }),
    onEye('Iris rim', -0.003, 0.002, 0.0282, '#241006', 0.04),
    onEye('Iris', -0.003, -0.0005, 0.0245, '#70320b', 0.25),
    onEye('Iris glow', -0.003, -0.011, 0.017, '#f0a028', 0.85),
    onEye('Pupil', -0.0035, 0.0025, 0.0178, '#0b0706', 0.07),
    ball('Nose', NOSE.center, 0.03, { parts: ['nose'], falloff: 0, values: flat('#1d1414') }),
  ];
}

const madeBy = (maker: Maker, volumes: Volume[]): Volume[] =>
  volumes.map((volume) => ({ ...volume, madeBy: maker }));

export function makeFoxGroom(mesh: Geometry): Groom {
  const volumes = [
    ...madeBy('flow', inLayer('Flow from the nose', flowFromPoint(mesh, [0, 0.29, 0.268]))),
    ...madeBy('preset', inLayer('Pelt', colours())),
    ...madeBy('sample', [
      ...inLayer('Trim', trim()),
      ...inLayer('Comb strokes', combing()),
      ...tufts(),
      ...inLayer('Eyes, nose and mouth', features()),
    ]),
  ];
  return createGroom(0.058, {
    base: {
      ...DEFAULT_VALUES,
      ...RED,
      scraggle: 0.1,
      clumping: 0.22,
      inclination: 0.55,
      direction: [0, 0, -1],
    },
    look: { ...DEFAULT_LOOK, hairSize: 0.28, variation: 0.25, guardHairs: 0.35 },
    furless: ['eyes', 'nose'],
    layers: [
      createLayer('Flow from the nose', { madeBy: 'flow' }),
      createLayer('Pelt', { madeBy: 'preset' }),
      ...['Trim', 'Comb strokes', 'Eyes, nose and mouth'].map((name) => createLayer(name)),
    ],
    volumes,
    madeOn: summariseShape(mesh),
  });
}
