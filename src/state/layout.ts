import { create } from 'zustand';

export type DockTab = 'maps' | 'check';
export type SideTab = 'inspector' | 'coats' | 'scene';
/** On a phone, every panel takes its turn in one sheet. */
export type SheetTab = 'volumes' | SideTab | DockTab;

export interface LayoutState {
  readonly dock: DockTab;
  readonly dockOpen: boolean;
  readonly side: SideTab;
  readonly sheet: SheetTab | null;
  readonly showUvLayout: boolean;
  readonly hintDismissed: boolean;
  readonly shortcutsOpen: boolean;
  /** Layers that the list shows unfolded. They start folded, so that the list stays short. */
  readonly openLayers: ReadonlySet<string>;
  /** Whether the selected row of the list is having its name typed. */
  readonly renaming: boolean;
}

export const useLayout = create<LayoutState>(() => ({
  dock: 'maps',
  dockOpen: false,
  side: 'inspector',
  sheet: null,
  showUvLayout: true,
  hintDismissed: false,
  shortcutsOpen: false,
  openLayers: new Set(),
  renaming: false,
}));

export function showDock(dock: DockTab): void {
  useLayout.setState({ dock, dockOpen: true, sheet: dock });
}

export function showSide(side: SideTab): void {
  useLayout.setState({ side, sheet: side });
}

export function setLayerOpen(name: string, open: boolean): void {
  const openLayers = new Set(useLayout.getState().openLayers);
  if (open) openLayers.add(name);
  else openLayers.delete(name);
  useLayout.setState({ openLayers });
}
