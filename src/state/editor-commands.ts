import { idsOf } from '../core/document/tables';
import type { ViewMode } from '../core/document/scene';
import type { Command, CommandTable } from './commands';
import { cancelGesture, endPreview, redo, undo, useDocument } from './document';
import { explain } from './explain';
import { showDock, showSide, showWorkspace, useLayout, WORKSPACES } from './layout';
import { shownClip, stepFrames } from './playback';
import { VIEW_SIDES, type ViewportPort } from './ports/viewport';
import { selectOnly } from './selected';
import { useSelection } from './selection';
import {
  deletePointOrSelection,
  duplicateSelection,
  groupSelection,
  mirrorSelection,
  muteSelection,
  selectAll,
  selectLayerVolumes,
  startRenaming,
  stepSelection,
  ungroupSelection,
} from './selection-actions';
import { GIZMO_MODES, isHairTool, TOOLS } from './tool-table';
import { chooseGizmo, chooseTool, stepBrushSize, toggleSymmetry, useTools } from './tools';
import { changeScene, useView } from './view';
import { ATTRIBUTE_IDS } from '../core/document/attributes';

const isInHair = (): boolean => useLayout.getState().workspace === 'hair';

function backOut(): void {
  if (endPreview('cancel')) return;
  if (useDocument.getState().gesture) cancelGesture();
  else if (useSelection.getState().point !== null) useSelection.setState({ point: null });
  else if (isInHair()) useTools.setState({ selectedGuides: new Set() });
  else if (useTools.getState().tool !== 'select') chooseTool('select');
  else selectOnly([]);
}

function nextAttribute(): ViewMode {
  const { mode } = useView.getState().scene;
  const next = mode.kind === 'attribute' ? ATTRIBUTE_IDS.indexOf(mode.id) + 1 : 0;
  return { kind: 'attribute', id: ATTRIBUTE_IDS[next % ATTRIBUTE_IDS.length] };
}

function step(frames: number): void {
  if (shownClip()) stepFrames(frames);
  else explain('No clip is on show. Clips play in the Animate workspace, while no brush is in hand.');
}

function toggleMaps(): void {
  const { dock, dockOpen } = useLayout.getState();
  if (dockOpen && dock === 'maps') useLayout.setState({ dockOpen: false, sheet: null });
  else showDock('maps');
}

const toggleView = (key: 'playing' | 'showVolumes' | 'showFlow') => (): void =>
  useView.setState((view) => ({ [key]: !view[key] }));

const inGroup =
  (group: Command['group']) =>
  (label: string, keys: readonly string[], run: () => void, repeats = false): Command => ({
    group,
    label,
    keys,
    run,
    repeats,
  });

/** Every command but those for files, which register their own. */
export function editorCommands(viewport: ViewportPort): CommandTable {
  const [tool, edit, view, help] = (['Tools', 'Edit', 'View', 'Help'] as const).map(inGroup);
  const tools = idsOf(TOOLS).map((id) => [
    `tool-${id}`,
    isHairTool(id)
      ? {
          ...tool(
            `${TOOLS[id].label} (hair)`,
            [TOOLS[id].shortcut],
            () => (showWorkspace('hair'), chooseTool(id)),
          ),
          when: isInHair,
        }
      : tool(TOOLS[id].label, [TOOLS[id].shortcut], () => chooseTool(id)),
  ]);
  const gizmos = idsOf(GIZMO_MODES).map((id) => [
    `gizmo-${id}`,
    edit(GIZMO_MODES[id].label, [GIZMO_MODES[id].shortcut], () => chooseGizmo(id)),
  ]);
  const workspaces = idsOf(WORKSPACES).map((id) => [
    `workspace-${id}`,
    view(`${WORKSPACES[id].label} workspace`, [WORKSPACES[id].shortcut], () => showWorkspace(id)),
  ]);
  const sides = idsOf(VIEW_SIDES).map((id, i) => [
    `look-${id}`,
    view(VIEW_SIDES[id].label, [['V', 'Shift+V', 'Y'][i]], () => viewport.lookFrom(id)),
  ]);
  return {
    ...Object.fromEntries([...tools, ...gizmos, ...workspaces, ...sides]),
    'smaller-brush': tool('Smaller brush', ['['], () => stepBrushSize(-1), true),
    'larger-brush': tool('Larger brush', [']'], () => stepBrushSize(1), true),
    symmetry: tool('Symmetry', ['X'], toggleSymmetry),

    undo: edit('Undo', ['Mod+Z'], undo, true),
    redo: edit('Redo', ['Shift+Mod+Z', 'Mod+Y'], redo, true),
    rename: edit('Rename', ['F2'], startRenaming),
    duplicate: edit('Duplicate', ['Mod+D'], duplicateSelection),
    delete: edit('Delete', ['Delete', 'Backspace'], deletePointOrSelection),
    mute: edit('Mute or unmute', ['M'], muteSelection),
    mirror: edit('Mirror', ['Shift+M'], mirrorSelection),
    earlier: edit('Move up the list', ['Alt+ArrowUp'], () => stepSelection(-1), true),
    later: edit('Move down the list', ['Alt+ArrowDown'], () => stepSelection(1), true),
    group: edit('Group in a new layer', ['Mod+G'], groupSelection),
    ungroup: edit('Ungroup the layer', ['Shift+Mod+G'], ungroupSelection),
    'select-in-layer': edit('Select its volumes', [], selectLayerVolumes),
    'select-all': edit('Select all', ['Mod+A'], selectAll),
    'back-out': edit('Cancel, or select the base', ['Escape'], backOut),

    frame: view('Frame the selection', ['F'], () => viewport.frame()),
    play: view('Play or pause', ['Space'], toggleView('playing')),
    'previous-frame': view('Previous frame', [','], () => step(-1), true),
    'next-frame': view('Next frame', ['.'], () => step(1), true),
    'view-fur': view('Show fur', ['1'], () => changeScene({ mode: { kind: 'fur' } })),
    'view-strands': view('Show strands', ['0'], () => changeScene({ mode: { kind: 'strands' } })),
    'view-tubes': view('Show tubes', ['6'], () => changeScene({ mode: { kind: 'tubes' } })),
    'view-cards': view('Show cards', ['Shift+K'], () => changeScene({ mode: { kind: 'cards' } })),
    'view-skin': view('Show skin', ['2'], () => changeScene({ mode: { kind: 'skin' } })),
    'view-attribute': view('Show the next attribute', ['3'], () => changeScene({ mode: nextAttribute() })),
    'show-volumes': view('Volume outlines', ['H'], toggleView('showVolumes')),
    'show-flow': view('Flow arrows', ['Shift+F'], toggleView('showFlow')),
    'show-maps': view('Maps', ['4'], toggleMaps),
    'show-presets': view('Presets', ['5'], () => showSide('presets')),
    'show-look': view('Look', [], () => showSide('look')),
    'show-scene': view('Lights, wind and quality', [], () => showSide('scene')),
    'show-graph': view('Graph', [], () => (showWorkspace('coats'), showDock('graph'))),
    'show-mesh-check': view('Mesh check', [], () => showDock('check')),

    search: help('Find a command', ['Mod+K', '/'], () => useLayout.setState({ search: '' })),
    shortcuts: help('Shortcuts', ['?'], () => useLayout.setState({ shortcutsOpen: true })),
  };
}
