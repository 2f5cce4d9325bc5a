import { create } from 'zustand';
import type { Vec3 } from '../core/base/vec3';
import type { MaskKind } from '../core/document/mask-kinds';
import type { BrushMode } from '../core/edit/brush/brush-modes';
import { BRUSHES, type BrushId, type ColorTarget } from '../core/edit/brush/brushes';
import type { Axis } from '../core/document/tables';
import type { ViewMode } from '../core/document/scene';
import { clamp } from '../core/base/scalar';
import type { ShapeId } from '../core/document/shapes/table';
import type { MirrorPlane } from '../core/edit/brush/symmetry';
import { sideSymmetry, symmetryAcross } from '../core/edit/model-symmetry';
import { useDocument } from './document';
import { TOOLS, type GizmoMode, type ToolId } from './tool-table';
import { changeScene, useView } from './view';

export interface ToolsState {
  readonly tool: ToolId;
  readonly gizmo: GizmoMode;
  readonly shape: ShapeId;
  /** The brush's radius, as a share of the model's diagonal. */
  readonly size: number;
  readonly strength: number;
  /** The falloff of new strokes. */
  readonly softness: number;
  /** Only the values that were changed: read them with `brushValue`. */
  readonly values: Readonly<Partial<Record<BrushId, number>>>;
  readonly color: string;
  readonly colorTarget: ColorTarget;
  /** The custom channel to paint. If the groom has none of this name, its first is painted. */
  readonly channel: string | null;
  /** Keeps strokes to surfaces that face the camera, so the back of an ear is left alone. */
  readonly frontOnly: boolean;
  /** Narrows a stroke where it would reach across a gap, as from an ear to the head. */
  readonly alongSurface: boolean;
  /** Whether a sculpting brush reaches the hair behind what it points at. */
  readonly through: boolean;
  /** The roots of the selected guides. */
  readonly selectedGuides: ReadonlySet<Vec3>;
  /** Whether presets leave a painted model its own colours. */
  readonly keepsColors: boolean;
  readonly mode: BrushMode;
  /** What a brush adds or subtracts. */
  readonly amount: number;
  readonly maskKind: MaskKind;
  readonly tolerance: number;
  /** The axis across which new strokes and volumes are mirrored. */
  readonly symmetry: Axis | null;
}

export const BRUSH_SIZE = { min: 0.004, max: 0.4, step: 1.2 } as const;

export const useTools = create<ToolsState>(() => ({
  tool: 'select',
  gizmo: 'move',
  shape: 'sphere',
  size: 0.06,
  strength: 1,
  softness: 0.6,
  values: {},
  color: '#3a2418',
  colorTarget: 'both',
  channel: null,
  frontOnly: false,
  alongSurface: false,
  through: false,
  selectedGuides: new Set(),
  keepsColors: false,
  mode: 'set',
  amount: 0.15,
  maskKind: 'color',
  tolerance: 0.3,
  symmetry: null,
}));

export function chooseTool(tool: ToolId): void {
  // A mode that was chosen for one brush would be a surprise on the next.
  useTools.setState((before) => ({ tool, mode: tool === before.tool ? before.mode : 'set' }));
}

/** The view from which the channel brush turned away. */
let viewBefore: ViewMode | undefined;

/** A channel leaves the fur alone, so it is put on show for as long as it is being painted or erased. */
export function showPaintedChannel(name: string): void {
  const { mode } = useView.getState().scene;
  if (mode.kind !== 'channel') viewBefore = mode;
  changeScene({ mode: { kind: 'channel', name } });
}

useTools.subscribe(({ tool }) => {
  if (!viewBefore || tool === 'channel' || tool === 'erase') return;
  if (useView.getState().scene.mode.kind === 'channel') changeScene({ mode: viewBefore });
  viewBefore = undefined;
});

/** Also leaves a tool that has no gizmo. */
export function chooseGizmo(gizmo: GizmoMode): void {
  useTools.setState(({ tool }) => ({ gizmo, tool: TOOLS[tool].options.includes('gizmo') ? tool : 'select' }));
}

export const takeUpGizmo = (): void => chooseGizmo(useTools.getState().gizmo);

export function chooseShape(shape: ShapeId): void {
  useTools.setState({ shape, tool: 'place' });
}

export function stepBrushSize(steps: number): void {
  const { min, max, step } = BRUSH_SIZE;
  useTools.setState(({ size }) => ({ size: clamp(size * step ** steps, min, max) }));
}

export function toggleSymmetry(): void {
  const { active } = useDocument.getState();
  useTools.setState(({ symmetry }) => ({ symmetry: symmetry || !active ? null : sideSymmetry(active).axis }));
}

/** The model's plane across an axis, or by default that in which new strokes and volumes are mirrored. */
export function activeMirror(axis = useTools.getState().symmetry): MirrorPlane | null {
  const { active } = useDocument.getState();
  return axis && active && symmetryAcross(active.mesh, axis);
}

export function brushValue({ values }: Pick<ToolsState, 'values'>, brush: BrushId): number {
  return values[brush] ?? BRUSHES[brush].value?.default ?? 1;
}

export function setBrushValue(brush: BrushId, value: number): void {
  useTools.setState(({ values }) => ({ values: { ...values, [brush]: value } }));
}
