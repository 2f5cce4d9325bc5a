import type { RawShaderMaterial } from 'three';
import { SHELL_PROGRAMS } from './defines';
import type { Device } from './device';
import { TABLE_DEFINES } from './field/stamp-table';
import { createProgram, type Defines, type Uniforms } from './program';
import { SPRING_DEFINES } from './shells/spring-settings';

export type Program = readonly [vertex: string, fragment: string, defines?: Defines];
type Programs = readonly Program[];

const COVERING = [
  'shells/tint',
  'shells/shape',
  'shells/visibility',
  'shells/pose',
  'shells/light',
  'skin/ground-shade',
  'screen/present',
  'screen/gather',
  'screen/map',
];

/** All that fur and its maps are drawn with. tests/gpu/programs.test.ts holds the list to that. */
const FIRST_PROGRAMS: Programs = [
  ['field/tile', 'field/field', { ...TABLE_DEFINES, PLAIN: 1 }],
  ['field/tile', 'field/field', TABLE_DEFINES],
  ['field/tile', 'shells/fur-maps'],
  ...COVERING.map((fragment) => ['screen/cover', fragment] as const),
  ['screen/cover', 'shells/motion', SPRING_DEFINES],
  ['skin/ground', 'skin/ground'],
  ['skin/skin', 'skin/skin'],
  ['skin/surface', 'skin/glossy', { GLOSSY: 1 }],
  ['skin/surface', 'skin/attribute'],
  ['shells/hull', 'scene/depth'],
  ['shells/core', 'scene/depth'],
  ['shells/fin', 'shells/fin'],
  ['shells/whisker', 'shells/whisker'],
  ...Object.values(SHELL_PROGRAMS).map(
    ({ fragment, defines }) => ['shells/shell', fragment, defines] as const,
  ),
];

/** The same for what only some projects need. */
const PART_PROGRAMS = {
  faces: [
    ['field/tile', 'field/field', { ...TABLE_DEFINES, FACE_MODE: 1, PLAIN: 1 }],
    ['field/tile', 'field/field', { ...TABLE_DEFINES, FACE_MODE: 1 }],
  ],
  relief: [
    ['skin/skin', 'skin/skin', { NORMAL_MAP: 1 }],
    ['skin/skin', 'skin/skin', { ROUGHNESS_MAP: 1 }],
    ['skin/skin', 'skin/skin', { NORMAL_MAP: 1, ROUGHNESS_MAP: 1 }],
  ],
  cards: [
    ['cards/card', 'cards/card'],
    ['cards/card', 'cards/caster'],
  ],
  solids: [
    ['solids/solid', 'solids/solid'],
    ['solids/solid', 'scene/depth'],
  ],
  cloth: [
    ['cloth/cloth', 'cloth/cloth'],
    ['cloth/yarn', 'cloth/yarn'],
    ['cloth/cloth', 'scene/depth'],
    ['screen/cover', 'cloth/press'],
  ],
} satisfies Record<string, Programs>;

/** Compiles them side by side, without blocking. They are never freed, so no later model waits for them. */
export const compileFirstPrograms = (device: Device, part?: keyof typeof PART_PROGRAMS): Promise<void> =>
  compileAhead(device, part ? PART_PROGRAMS[part] : FIRST_PROGRAMS);

export const materialOf = ([vertex, fragment, defines]: Program, uniforms: Uniforms): RawShaderMaterial =>
  createProgram(vertex, fragment, uniforms, { defines });

export const compileAhead = (device: Device, programs: Programs): Promise<void> =>
  device.compile(programs.map((program) => materialOf(program, {})));
