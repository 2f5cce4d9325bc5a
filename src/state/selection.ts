import { create } from 'zustand';

export interface SelectionState {
  /** Volume ids; the last is the one that the inspector shows. Ids that are no longer in the groom are ignored. */
  readonly volumes: readonly string[];
  /** The layer that the inspector shows when no volume is selected, and that new strokes join. */
  readonly layer: string | null;
  /** The point of the selected tube that the gizmo holds, or null for the whole tube. */
  readonly point: number | null;
  /** The id of an accessory. While one is selected, nothing else is. */
  readonly accessory: string | null;
}

export const useSelection = create<SelectionState>(() => ({
  volumes: [],
  layer: null,
  point: null,
  accessory: null,
}));

export function selectVolumes(volumes: readonly string[]): void {
  useSelection.setState({ volumes, point: null });
}

const NO_VOLUMES: readonly string[] = [];

export function selectAccessory(accessory: string): void {
  useSelection.setState({ volumes: NO_VOLUMES, layer: null, point: null, accessory });
}

// Whatever chooses volumes, a layer or the base lets go of the accessory.
useSelection.subscribe(({ volumes, accessory }) => {
  if (accessory !== null && volumes !== NO_VOLUMES) useSelection.setState({ accessory: null });
});
