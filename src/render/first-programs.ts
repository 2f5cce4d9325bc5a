import { SHELL_PROGRAMS } from './defines';
import type { Device } from './device';
import { TABLE_DEFINES } from './field/stamp-table';
import { createProgram, type Defines } from './program';
import { SPRING_DEFINES } from './shells/spring-settings';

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
const FIRST_PROGRAMS: readonly (readonly [vertex: string, fragment: string, defines?: Defines])[] = [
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

/** Compiles them side by side while the first model loads. They are never freed, so no later model waits for them. */
export const compileFirstPrograms = (device: Device): Promise<void> =>
  device.compile(
    FIRST_PROGRAMS.map(([vertex, fragment, defines]) => createProgram(vertex, fragment, {}, { defines })),
  );
