import { SHELL_PROGRAMS } from './defines';
import type { Device } from './device';
import { TABLE_DEFINES } from './field/stamp-table';
import { createProgram, type Defines } from './program';
import { SPRING_DEFINES } from './shells/spring-settings';

type Programs = readonly (readonly [vertex: string, fragment: string, defines?: Defines])[];

const COVERING = [
  'shells/tint',
  'shells/shape',
  'shells/visibility',
  'shells/pose',
  'shells/light',
  'skin/ground-shade',
  'screen/present',
  'screen/gather',
];

/** All that fur's first frames are drawn with. tests/gpu/programs.test.ts holds the list to that. */
const FIRST_PROGRAMS: Programs = [
  ['field/tile', 'field/field', { ...TABLE_DEFINES, PLAIN: 1 }],
  ['field/tile', 'field/field', TABLE_DEFINES],
  ['field/tile', 'shells/fur-maps'],
  ...COVERING.map((fragment) => ['screen/cover', fragment] as const),
  ['screen/cover', 'shells/motion', SPRING_DEFINES],
  ['skin/ground', 'skin/ground'],
  ['skin/skin', 'skin/skin'],
  ['shells/hull', 'scene/depth'],
  ['shells/core', 'scene/depth'],
  ['shells/fin', 'shells/fin'],
  ['shells/whisker', 'shells/whisker'],
  ...Object.values(SHELL_PROGRAMS).map(
    ({ fragment, defines }) => ['shells/shell', fragment, defines] as const,
  ),
];

/** The same for the parts whose code, and shaders, are loaded when they are first wanted. */
const PART_PROGRAMS = {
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
export function compileFirstPrograms(device: Device, part?: keyof typeof PART_PROGRAMS): Promise<void> {
  const programs: Programs = part ? PART_PROGRAMS[part] : FIRST_PROGRAMS;
  return device.compile(
    programs.map(([vertex, fragment, defines]) => createProgram(vertex, fragment, {}, { defines })),
  );
}
