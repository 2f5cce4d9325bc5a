import { create } from 'zustand';
import { idsOf } from '../core/document/tables';
import type { ManualPage } from './manual';
import { useSelection } from './selection';
import { chooseTool } from './tools';
import { changeScene, useView } from './view';

export type DockTab = 'graph' | 'timeline' | 'shot' | 'maps' | 'check';
export type SideTab = 'presets' | 'hair' | 'coats' | 'inspector' | 'look' | 'scene';
/** On a phone, every panel takes its turn in one sheet. */
export type SheetTab = 'volumes' | SideTab | DockTab;

interface Workspace {
  readonly label: string;
  readonly help: string;
  readonly shortcut: string;
  readonly manual: ManualPage;
  readonly sides: readonly [SideTab, ...SideTab[]];
  /** The panels of its dock. */
  readonly docks: readonly [DockTab, ...DockTab[]];
  /** Whether the first of them opens with the workspace. */
  readonly opensDock: boolean;
}

const USUAL_SIDES = ['inspector', 'look', 'scene'] as const;

const WORKSPACE_TABLE = {
  groom: {
    label: 'Groom',
    shortcut: '7',
    manual: 'grooming',
    sides: ['presets', ...USUAL_SIDES],
    help: 'Volumes and brushes say where fur grows, and how.',
    docks: ['maps', 'check'],
    opensDock: false,
  },
  hair: {
    label: 'Hair',
    shortcut: 'O',
    manual: 'hairstyle',
    sides: ['hair', ...USUAL_SIDES],
    help: 'Long hair: choose a style or bring one in, and shape it by hand.',
    docks: ['graph', 'maps'],
    opensDock: false,
  },
  coats: {
    label: 'Coats',
    shortcut: '8',
    manual: 'coats',
    sides: ['coats', ...USUAL_SIDES],
    help: 'The groom as strands: how many grow, in which coats, and how they are shaped.',
    docks: ['graph', 'maps'],
    opensDock: false,
  },
  animate: {
    label: 'Animate',
    shortcut: '9',
    manual: 'shots',
    sides: USUAL_SIDES,
    help: 'Play clips, and simulate the fur through them.',
    docks: ['timeline', 'shot'],
    opensDock: true,
  },
} as const satisfies Record<string, Workspace>;

export type WorkspaceId = keyof typeof WORKSPACE_TABLE;
export const WORKSPACES: Readonly<Record<WorkspaceId, Workspace>> = WORKSPACE_TABLE;

export interface LayoutState {
  readonly workspace: WorkspaceId;
  readonly dock: DockTab;
  readonly dockOpen: boolean;
  readonly side: SideTab;
  readonly sheet: SheetTab | null;
  readonly showUvLayout: boolean;
  readonly hintDismissed: boolean;
  readonly shortcutsOpen: boolean;
  /** What is typed in the command search, or null while that is closed. */
  readonly search: string | null;
  /** Layers that the list shows unfolded. They start folded, so that the list stays short. */
  readonly openLayers: ReadonlySet<string>;
  /** Whether the selected row of the list is having its name typed. */
  readonly renaming: boolean;
  /** The id of the groom whose name is being typed. */
  readonly renamingGroom: string | null;
}

export const useLayout = create<LayoutState>(() => ({
  workspace: 'groom',
  dock: 'maps',
  dockOpen: false,
  side: 'presets',
  sheet: null,
  showUvLayout: true,
  hintDismissed: false,
  shortcutsOpen: false,
  search: null,
  openLayers: new Set(),
  renaming: false,
  renamingGroom: null,
}));

// The graph is edited over its strands, and the groom over the shells, which are quicker.
useLayout.subscribe(({ workspace }, before) => {
  if (workspace === before.workspace) return;
  const { mode, strands } = useView.getState().scene;
  const leaving = workspace === 'groom' && mode.kind === 'strands';
  const kind = workspace === 'coats' ? 'strands' : leaving ? 'fur' : undefined;
  changeScene({ mode: kind ? { kind } : mode, strands: { ...strands, node: null } });
  if (workspace === 'hair' || before.workspace === 'hair')
    chooseTool(workspace === 'hair' ? 'hair-comb' : 'select');
  useLayout.setState({ side: WORKSPACES[workspace].sides[0] });
});

// Whatever is picked shows its settings. A brush picks its layer, which is no reason to leave a panel.
useSelection.subscribe(({ volumes, accessory }, before) => {
  const isPicked =
    accessory === null ? volumes !== before.volumes && volumes.length > 0 : accessory !== before.accessory;
  if (isPicked) useLayout.setState({ side: 'inspector' });
});

export function showWorkspace(workspace: WorkspaceId): void {
  if (workspace === useLayout.getState().workspace) return;
  const { docks, opensDock } = WORKSPACES[workspace];
  useLayout.setState({ workspace, dock: docks[0], dockOpen: opensDock, sheet: opensDock ? docks[0] : null });
}

/** Goes to a workspace that has the panel, if this one lacks it. */
export function showDock(dock: DockTab): void {
  const candidates = [useLayout.getState().workspace, ...idsOf(WORKSPACES)];
  const workspace = candidates.find((id) => WORKSPACES[id].docks.includes(dock));
  useLayout.setState({ workspace, dock, dockOpen: true, sheet: dock });
}

export function showSide(side: SideTab): void {
  if (!WORKSPACES[useLayout.getState().workspace].sides.includes(side))
    showWorkspace(side === 'hair' || side === 'coats' ? side : 'groom');
  useLayout.setState({ side, sheet: side });
}

export function setLayerOpen(name: string, open: boolean): void {
  const openLayers = new Set(useLayout.getState().openLayers);
  if (open) openLayers.add(name);
  else openLayers.delete(name);
  useLayout.setState({ openLayers });
}
