import { ATTRIBUTES } from '../../core/document/attributes';
import { MOST_LIFT } from '../../core/strands/body';
import { FAINTEST } from '../../core/strands/count/weigh';
import { SHORTEST, STOUTEST } from '../../core/strands/grow';
import { isDriven, type Recipe, type Value } from '../../core/strands/recipe';
import { glslFloat, type Defines } from '../program';

const SOURCE_VALUES = ['density', 'length', 'variation', 'lean'] as const;

/** In the order of `uValues`. */
const listValues = (recipe: Recipe): Value[] => [
  ...SOURCE_VALUES.map((name) => recipe[name]),
  ...recipe.operations.flatMap(({ values }) => Object.values(values)),
];

/** Three numbers a value. */
export const packValues = (recipe: Recipe): number[] =>
  listValues(recipe).flatMap((value) => {
    if (isDriven(value)) return [value.low, value.value, 0];
    return typeof value === 'object' ? value : [Number(value), 0, 0];
  });

/** The first channel of each map of the field that the recipe reads. */
export function listMaps(recipe: Recipe): number[] {
  const channels = listValues(recipe)
    .filter(isDriven)
    .map(({ channel }) => channel);
  return [...new Set([ATTRIBUTES.direction.channel, ...channels.filter((c) => c >= 0).map((c) => c & ~3)])];
}

/**
 * The steps of shaders/strands/grow.frag.glsl for one recipe. They depend only on which operators it has and what
 * drives them, so no number that an artist drags is in them.
 */
export function fuseOperators(recipe: Recipe): Defines {
  const { operations } = recipe;
  const maps = listMaps(recipe);
  let [values, clumps] = [0, 0];
  const readNext = (value: Value): string => {
    const packed = `uValues[${values++}]`;
    if (typeof value === 'number') return `${packed}.x`;
    if (typeof value === 'boolean') return `bool(${packed}.x)`;
    if (!isDriven(value)) return packed;
    const { channel } = value;
    if (channel < 0) return `${packed}.y`;
    return `mix(${packed}.x, ${packed}.y, map${maps.indexOf(channel & ~3)}.${'xyzw'[channel & 3]})`;
  };
  const reads = [
    ...maps.map((_, i) => `vec4 map${i} = texelFetch(uMaps[${i}], texel, 0);`),
    'vec3 direction = map0.xyz;',
    `Source source = Source(${SOURCE_VALUES.map((name) => readNext(recipe[name])).join(', ')});`,
  ];
  const starts: string[] = [];
  const turns: string[] = [];
  const readRamp = (i: number): string => {
    if (i % 4 === 0) turns.push(`vec4 ramps${i >> 2} = texelFetch(uRamps, ivec2(point, ${i >> 2}), 0);`);
    return `ramps${i >> 2}[${i & 3}]`;
  };
  operations.forEach(({ glsl, values: members, attractors }, i) => {
    const curves = attractors ? `, uAttractors[${clumps}], uAttractorShifts[${clumps}]` : '';
    starts.push(
      `${glsl} op${i};`,
      ...Object.entries(members).map(([name, value]) => `op${i}.${name} = ${readNext(value)};`),
      `start${glsl}(op${i}, uSeeds[${i}]${curves && `${curves}, links[${clumps++}]`});`,
    );
    const ramp = readRamp(i);
    turns.push(`turn${glsl}(op${i}, ${ramp}${curves});`);
  });
  const taper = readRamp(operations.length);
  turns.push(`float taper = ${taper};`);
  return {
    MAPS: maps.length,
    VALUES: values,
    CLUMPS: Math.max(1, clumps),
    OPERATORS: operations.length,
    ...((recipe.source.curveAt ?? recipe.guided) && { CURVES: 1 }),
    ...(recipe.guided && { GUIDED: 1 }),
    MOST_LIFT: glslFloat(MOST_LIFT),
    FAINTEST: glslFloat(FAINTEST),
    SHORTEST: glslFloat(SHORTEST),
    STOUTEST: glslFloat(STOUTEST),
    READ_FIELD: reads.join(' '),
    START_OPERATORS: starts.join(' '),
    TURN_OPERATORS: turns.join(' '),
  };
}
