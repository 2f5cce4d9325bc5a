import { withoutGaps } from '../base/without-gaps';
import type { Choice } from './tables';

export const SOLVERS = {
  dynamic: { label: 'Dynamic', help: 'Inertia, gravity, wind and collisions.' },
  fast: { label: 'Fast', help: 'Collisions only: hair follows the skin and bends out of the way.' },
} as const satisfies Record<string, Choice>;

interface FurType extends Choice {
  readonly firmness: number;
  readonly damping: number;
  readonly inertia: number;
}

export const FUR_TYPES = {
  soft: { label: 'Soft', help: 'A fox or a rabbit.', firmness: 0.5, damping: 0.4, inertia: 0.5 },
  sleek: { label: 'Sleek', help: 'Short, close fur.', firmness: 0.7, damping: 0.7, inertia: 0.3 },
  fluffy: {
    label: 'Fluffy',
    help: 'Light, with a lot of bounce.',
    firmness: 0.35,
    damping: 0.2,
    inertia: 0.6,
  },
  wiry: { label: 'Wiry', help: 'Bristles that quiver.', firmness: 0.9, damping: 0.1, inertia: 0.6 },
  flowing: { label: 'Flowing', help: 'A mane that trails.', firmness: 0.15, damping: 0.55, inertia: 0.7 },
  wet: { label: 'Wet', help: 'Heavy, and flung far.', firmness: 0.3, damping: 0.8, inertia: 1 },
} as const satisfies Record<string, FurType>;

export interface DynamicsNumber extends Choice {
  readonly min: number;
  readonly max: number;
  /** Absent where the fur type gives it. */
  readonly default?: number;
}

export const DYNAMICS_NUMBERS = {
  firmness: {
    label: 'Firmness',
    help: "Scales the groom's stiffness. 0.5 leaves it as it is.",
    min: 0,
    max: 1,
  },
  damping: { label: 'Damping', help: 'How soon a swing dies down.', min: 0, max: 1 },
  inertia: { label: 'Inertia', help: 'How far hair lags behind the skin.', min: 0, max: 1 },
  gravity: { label: 'Gravity', help: "As a multiple of the Earth's.", min: 0, max: 4, default: 1 },
  hairCollision: {
    label: 'Hair to hair',
    help: 'How firmly locks keep apart.',
    min: 0,
    max: 1,
    default: 0.5,
  },
  windStrength: { label: 'Wind', help: 'From still air to a gale.', min: 0, max: 1, default: 0 },
  windAzimuth: {
    label: 'Wind direction',
    help: 'Degrees about the up axis: 0 blows toward +x.',
    min: -360,
    max: 360,
    default: 20,
  },
  windGusts: { label: 'Gusts', help: 'How much the wind comes and goes.', min: 0, max: 1, default: 0.5 },
  size: {
    label: 'Size in metres',
    help: "The diagonal of the character's box in life, whatever the file's unit.",
    min: 0.01,
    max: 100,
    default: 1,
  },
  guidePercent: {
    label: 'Sim strands',
    help: 'The percentage of strands that are simulated.',
    min: 0.1,
    max: 20,
    default: 1.5,
  },
} as const satisfies Record<string, DynamicsNumber>;

export type DynamicsNumberId = keyof typeof DYNAMICS_NUMBERS;

/** How a character's hair moves in one shot. */
export type Dynamics = Readonly<Record<DynamicsNumberId, number>> & {
  readonly solver: keyof typeof SOLVERS;
  readonly furType: keyof typeof FUR_TYPES;
  /** Whether hair collides with the floor under the rest pose. */
  readonly ground: boolean;
  /** Whether `size` gives way to the model's diagonal in its real unit. A released groom does not have it. */
  readonly realSize?: boolean;
  /** File names of meshes that stand still in the shot. */
  readonly colliders: readonly string[];
};

export interface ShotOverrides extends Partial<Dynamics> {
  readonly clip: string;
}

/** A character's own settings, and what each shot changes. Whatever it leaves out takes its default. */
export interface GroomDynamics extends Partial<Dynamics> {
  readonly shots?: readonly ShotOverrides[];
}

/** A groom, as far as it matters here. */
interface Groomed {
  readonly dynamics?: GroomDynamics;
}

const DEFAULTS = {
  ...Object.fromEntries(
    Object.entries<DynamicsNumber>(DYNAMICS_NUMBERS).map(([id, row]) => [id, row.default]),
  ),
  solver: 'dynamic',
  furType: 'soft',
  ground: false,
  realSize: undefined,
  colliders: [],
};

/** Later layers outrank earlier ones. A fur type puts aside their tuning of theirs, and a size their `realSize`. */
export function layerDynamics(...layers: readonly (Partial<Dynamics> | undefined)[]): Dynamics {
  const merged: Record<string, unknown> = { ...DEFAULTS };
  for (const layer of [{ furType: 'soft' } as const, ...layers]) {
    const type = layer?.furType && FUR_TYPES[layer.furType];
    if (layer?.size !== undefined) merged.realSize = undefined;
    for (const [key, value] of Object.entries({ ...type, ...layer }))
      if (value !== undefined && Object.hasOwn(DEFAULTS, key)) merged[key] = value;
  }
  return merged as Dynamics;
}

export const overridesOf = ({ dynamics }: Groomed, clip: string): ShotOverrides | undefined =>
  dynamics?.shots?.find((shot) => shot.clip === clip);

/** The groom's own settings, then its clip's overrides, then the caller's. */
export const dynamicsOf = (groom: Groomed, clip: string, overrides?: Partial<Dynamics>): Dynamics =>
  layerDynamics(groom.dynamics, overridesOf(groom, clip), overrides);

/** Changes the groom's own settings, or with `clip`, that shot's overrides. An undefined value clears a setting. */
export function editDynamics<Groom extends Groomed>(
  groom: Groom,
  clip: string | undefined,
  change: Partial<Dynamics>,
): Groom {
  const { dynamics: before, ...rest } = groom;
  const shots = [...(before?.shots ?? [])];
  if (clip !== undefined) {
    const at = shots.findIndex((shot) => shot.clip === clip);
    shots[at < 0 ? shots.length : at] = withoutGaps({ ...shots[at], ...change, clip });
  }
  const kept = shots.filter((shot) => Object.keys(shot).length > 1);
  const dynamics = withoutGaps({
    ...before,
    ...(clip === undefined && change),
    shots: kept.length > 0 ? kept : undefined,
  });
  return Object.keys(dynamics).length > 0 ? { ...groom, dynamics } : (rest as Groom);
}
