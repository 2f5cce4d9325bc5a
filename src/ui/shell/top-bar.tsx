import { Download, Redo2, Rocket, Search, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { runCommand } from '../../state/commands';
import { useDocument } from '../../state/document';
import { Button, CommandButton } from '../controls/button';
import { Tooltip } from '../controls/tooltip';
import { FileMenu } from '../files/file-menu';
import { SamplesMenu } from '../files/samples-menu';
import { SaveIndicator } from '../files/save-indicator';
import { ModelButton } from '../panels/model-settings';
import { HelpMenu } from './help-menu';
import { WorkspaceTabs } from './workspace-tabs';

export function TopBar(): ReactElement {
  const undoLabel = useDocument(({ past }) => past.at(-1)?.label);
  const redoLabel = useDocument(({ future }) => future.at(-1)?.label);
  const isOpen = useDocument(({ project }) => project !== null);
  return (
    <header className="top-bar">
      <div className="top-bar-side">
        <h1 className="brand">
          <img src="./favicon.svg" alt="" width={22} height={22} />
          <span>Pelage</span>
        </h1>
        <FileMenu />
        <SamplesMenu />
        <span className="divider" />
        <CommandButton command="undo" icon={Undo2} help={undoLabel} isDisabled={!undoLabel} />
        <CommandButton command="redo" icon={Redo2} help={redoLabel} isDisabled={!redoLabel} />
      </div>
      <div className="workspace">
        <WorkspaceTabs />
        {isOpen && <ModelButton />}
      </div>
      <div className="top-bar-side top-bar-end">
        <span className="top-bar-saved">
          <SaveIndicator />
        </span>
        <CommandButton command="search" icon={Search} />
        <HelpMenu />
        <Tooltip label="Export" help="Maps, strands and caches, for a pipeline of your own." shortcut="Mod+E">
          <Button
            className="export-button wide-only"
            icon={Download}
            isDisabled={!isOpen}
            onPress={() => runCommand('export')}
          >
            <span>Export…</span>
          </Button>
        </Tooltip>
        <Tooltip
          label="Ship"
          help="Your model with its fur, ready for the web, Unity, VRChat, Godot or Blender."
        >
          <Button
            className="export-button"
            variant="primary"
            icon={Rocket}
            isDisabled={!isOpen}
            onPress={() => runCommand('ship')}
          >
            <span>Ship…</span>
          </Button>
        </Tooltip>
      </div>
    </header>
  );
}
