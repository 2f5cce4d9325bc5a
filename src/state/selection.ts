import { create } from 'zustand';

export interface SelectionState {
  /** Volume ids; the last is the one that the inspector shows. Ids that are no longer in the groom are ignored. */
  readonly volumes: readonly string[];
  /** The layer that the inspector shows when no volume is selected, and that new strokes join. */
  readonly layer: string | null;
  /** The point of the selected tube that the gizmo holds, or null for the whole tube. */
  readonly point: number | null;
}

export const useSelection = create<SelectionState>(() => ({ volumes: [], layer: null, point: null }));

export function selectVolumes(volumes: readonly string[]): void {
  useSelection.setState({ volumes, point: null });
}
