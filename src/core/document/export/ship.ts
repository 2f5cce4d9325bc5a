import { STRAND_LIMITS } from '../graph/limits';
import type { Choice } from '../tables';

interface ShipTarget extends Choice {
  /** The whole model's triangles, unless the artist gives a budget. Absent where only cards add any. */
  readonly triangles?: number;
  /** The width of the maps, unless the artist gives one. Absent where there are none. */
  readonly size?: number;
  /** Whether it gets strands, whose number the artist may choose. */
  readonly hasStrands?: boolean;
}

const TARGETS = {
  three: { label: 'Web page', help: 'Live fur in three.js, with a page that plays it.', size: 1024 },
  gltf: {
    label: 'glTF or VRM',
    help: 'Shells as skinned geometry, for any viewer.',
    triangles: 70_000,
    size: 2048,
  },
  unity: { label: 'Unity, VRChat', help: 'A package with lilToon fur set up.', size: 2048 },
  quest: {
    label: 'Quest',
    help: 'A package with painted fur and opaque tufts.',
    size: 1024,
  },
  godot: { label: 'Godot', help: 'A project with a shell shader and a scene that plays.', size: 1024 },
  blender: {
    label: 'Blender',
    help: 'Hair curves on the model, shaded for Cycles.',
    hasStrands: true,
    size: 1024,
  },
} as const;

export type ShipTargetId = keyof typeof TARGETS;

/** Where a model can be sent with its fur, ready to use. */
export const SHIP_TARGETS: Readonly<Record<ShipTargetId, ShipTarget>> = TARGETS;

/** What stands for the hair in a real-time target. */
export const SHIP_HAIR = {
  auto: {
    label: 'Automatic',
    help: 'Fur as the target draws it best, with cards for whiskers and long hair. Quest gets tufts.',
  },
  cards: { label: 'Cards', help: 'All the hair as textured cards over a cap.' },
  tufts: { label: 'Tufts', help: 'Opaque locks where the hair is long, over short fur.' },
  plain: { label: 'No cards', help: "Only the target's own fur, with no whiskers." },
} as const;

export interface ShipOptions {
  readonly target: ShipTargetId;
  /** The most that the whole model may have. */
  readonly triangles?: number;
  readonly size?: number;
  /** How many strands grow. The graphs' own numbers if left out. */
  readonly grown?: number;
  /** Automatic if left out. Blender gets strands whatever it says. */
  readonly hair?: keyof typeof SHIP_HAIR;
}

export const SHIP_LIMITS = {
  triangles: [1, 20_000_000],
  size: [64, 4096],
  grown: [1, STRAND_LIMITS.count],
} as const;
