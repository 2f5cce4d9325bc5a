import { BRUSHES, type BrushId } from '../core/edit/brush/brushes';
import { idsOf, type Choice } from '../core/document/tables';
import { SCULPT_BRUSHES, type SculptBrushId } from '../core/edit/hair/sculpt-brushes';

export type ToolOption =
  | 'gizmo'
  | 'shape'
  | 'size'
  | 'strength'
  | 'softness'
  | 'value'
  | 'color'
  | 'channel'
  | 'mode'
  | 'mask'
  | 'frontOnly'
  | 'alongSurface'
  | 'through'
  | 'symmetry';

export interface Tool extends Choice {
  /** Tools of the `play` group leave the groom as it is. Those of `body` are reached from the presets, and those of `hair` have their keys only in its workspace. */
  readonly group: 'volumes' | 'brushes' | 'play' | 'body' | 'hair';
  readonly shortcut: string;
  /** The settings that it reads, in the order to show them. */
  readonly options: readonly ToolOption[];
}

function brushTool(id: BrushId, shortcut: string, ...own: ToolOption[]): Tool {
  const { label, help } = BRUSHES[id];
  const options = [
    'mode',
    ...own,
    'size',
    'strength',
    'softness',
    'frontOnly',
    'alongSurface',
    'symmetry',
  ] as const;
  return { label, help, group: 'brushes', shortcut, options };
}

const SCULPT_KEYS = {
  comb: 'C',
  grab: 'G',
  smooth: 'S',
  cut: 'T',
  grow: 'L',
  pinch: 'K',
  puff: 'U',
  settle: 'D',
  freeze: 'Z',
  select: 'Q',
  delete: 'Shift+E',
};

const SCULPT_TOOLS = Object.fromEntries(
  idsOf(SCULPT_BRUSHES).map((id): [string, Tool] => {
    const isWhole = ['grab', 'cut', 'freeze', 'select', 'delete'].includes(id);
    const options: ToolOption[] = [
      'size',
      ...(isWhole ? [] : (['strength'] as const)),
      'through',
      'symmetry',
    ];
    return [`hair-${id}`, { ...SCULPT_BRUSHES[id], group: 'hair', shortcut: SCULPT_KEYS[id], options }];
  }),
) as Record<`hair-${SculptBrushId}`, Tool>;

const hairTool = (label: string, help: string, shortcut: string, ...options: ToolOption[]): Tool => ({
  label,
  help,
  group: 'hair',
  shortcut,
  options,
});

const TABLE = {
  select: {
    label: 'Select',
    help: 'Picks volumes, and moves, turns and resizes them.',
    group: 'volumes',
    shortcut: 'Q',
    options: ['gizmo'],
  },
  place: {
    label: 'Volume',
    help: 'Click the surface to place a sphere or another shape, or drag to size it.',
    group: 'volumes',
    shortcut: 'S',
    options: ['shape', 'gizmo', 'symmetry'],
  },
  mask: {
    label: 'Mask',
    help: 'Click a colour, a piece, a UV island or a joint of the model, and no fur grows there.',
    group: 'volumes',
    shortcut: 'A',
    options: ['mask'],
  },
  comb: brushTool('comb', 'C', 'value'),
  length: brushTool('length', 'L', 'value'),
  trim: brushTool('trim', 'T', 'value'),
  density: brushTool('density', 'D', 'value'),
  clump: brushTool('clump', 'K', 'value'),
  scraggle: brushTool('scraggle', 'G', 'value'),
  curl: brushTool('curl', 'U', 'value'),
  color: brushTool('color', 'P', 'color'),
  channel: brushTool('channel', 'Shift+P', 'channel', 'value'),
  erase: {
    label: 'Eraser',
    help: 'Removes the brush strokes that it touches.',
    group: 'brushes',
    shortcut: 'Shift+E',
    options: ['size', 'symmetry'],
  },
  flow: {
    label: 'Flow from here',
    help: 'Click the nose, and the whole groom lies from there to the tail and down the legs.',
    group: 'brushes',
    shortcut: 'Shift+C',
    options: [],
  },
  whisker: {
    label: 'Whisker',
    help: 'Click the skin to plant a whisker, or drag to aim it.',
    group: 'brushes',
    shortcut: 'Shift+W',
    options: ['size', 'symmetry'],
  },
  landmarks: {
    label: 'Landmarks',
    help: "Drag a landmark, and the preset's fur follows. With Shift, drag to resize it.",
    group: 'body',
    shortcut: 'Shift+L',
    options: [],
  },
  'hair-plant': hairTool(
    'Plant',
    'Click or drag on the skin to plant guides, shaped like those near them.',
    'P',
    'size',
    'symmetry',
  ),
  'hair-draw': hairTool('Draw', 'Drag from the skin to draw one guide in the air.', 'A', 'size', 'symmetry'),
  ...SCULPT_TOOLS,
  'hair-parting': hairTool(
    'Parting',
    'Draw a line on the scalp, and the hair falls away from it.',
    'Shift+P',
  ),
  'hair-tie': hairTool(
    'Tie',
    'Click the head to gather the hair there. With symmetry, it makes bunches.',
    'Shift+T',
    'symmetry',
  ),
  'hair-braid': hairTool(
    'Braid',
    'Click the head to plait the hair from there. With symmetry, it makes two.',
    'Shift+B',
    'symmetry',
  ),
  'hair-coils': hairTool(
    'Coils',
    'Paint the scalp, and the hair that grows there coils.',
    'Shift+U',
    'size',
    'strength',
    'symmetry',
  ),
  blower: {
    label: 'Blower',
    help: 'Blows on the fur, which springs back.',
    group: 'play',
    shortcut: 'B',
    options: ['size', 'strength'],
  },
  ruffle: {
    label: 'Comb through',
    help: 'Draws a comb through the fur, which springs back.',
    group: 'play',
    shortcut: 'N',
    options: ['size', 'strength'],
  },
  shake: {
    label: 'Shake',
    help: 'Drag the model about to see the fur swing.',
    group: 'play',
    shortcut: 'J',
    options: [],
  },
  light: {
    label: 'Move light',
    help: 'Drag to move the key light.',
    group: 'play',
    shortcut: 'I',
    options: [],
  },
} satisfies Record<string, Tool> & Record<BrushId, Tool>;

export type ToolId = keyof typeof TABLE;
export const TOOLS: Readonly<Record<ToolId, Tool>> = TABLE;

/** What a first groom or hairstyle needs. The tool bar keeps the others in a menu. */
export const FIRST_TOOLS: readonly ToolId[] = [
  ...(['select', 'place', 'mask', 'comb', 'length', 'density', 'color', 'erase'] as const),
  ...([
    'hair-comb',
    'hair-grab',
    'hair-smooth',
    'hair-cut',
    'hair-grow',
    'hair-parting',
    'hair-tie',
    'hair-braid',
  ] as const),
];

export type HairToolId = ToolId & `hair-${string}`;
export const isHairTool = (tool: ToolId): tool is HairToolId => TOOLS[tool].group === 'hair';

export const isBrush = (tool: ToolId): tool is BrushId => tool in BRUSHES;

export const GIZMO_MODES = {
  move: { label: 'Move', help: 'Drag an arrow, or the centre to slide over the surface.', shortcut: 'W' },
  rotate: { label: 'Rotate', help: 'Drag a ring.', shortcut: 'E' },
  scale: { label: 'Resize', help: 'Drag a handle, or the centre to resize evenly.', shortcut: 'R' },
} as const satisfies Record<string, Choice & { readonly shortcut: string }>;

export type GizmoMode = keyof typeof GIZMO_MODES;

/** What the pointer does, for the list of shortcuts. */
export const POINTER_HELP = [
  { input: 'Drag the background, right drag, or Alt + left drag', action: 'Orbit' },
  { input: 'Middle drag, Alt + middle drag, or Shift + right drag', action: 'Pan' },
  { input: 'Wheel, pinch, or Alt + right drag', action: 'Zoom' },
  { input: 'Arrow keys in the viewport', action: 'Orbit; with Shift, pan. + and − zoom' },
  { input: 'Ctrl + right drag', action: 'Move the key light' },
  { input: 'Shift + click', action: 'Add a volume to the selection, or take it out' },
  { input: 'Double-click the surface', action: 'Place a sphere' },
  { input: 'Double-click a selected tube', action: 'Add a point, or remove the one clicked' },
  { input: 'Ctrl + brush', action: 'Do the opposite; the colour brush picks a colour' },
  { input: 'Escape', action: 'Cancel the drag' },
] as const;
