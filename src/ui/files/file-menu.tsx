import {
  Box,
  Braces,
  Camera,
  ChevronDown,
  Download,
  FilePlus,
  FileUp,
  Film,
  FolderOpen,
  History,
  PawPrint,
  Rocket,
  Save,
  Scissors,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { restoreVersion } from '../../state/files/save';
import { Button } from '../controls/button';
import { CommandItem, Menu, MenuItem, MenuSection, MenuSeparator } from '../controls/menu';
import { useServices } from '../services';
import { HelpItems } from '../shell/help-menu';
import { useCompact } from '../use-media';
import { describeVersion, useSavedProjects } from './saved-projects';

const RECENT = 3;

/** Mounted only while the menu is open, so the list is read afresh each time. */
function RecentProjects(): ReactElement | null {
  const { platform } = useServices();
  const { projects = [] } = useSavedProjects();
  const recent = projects.filter(([newest]) => newest.openIn !== 'this tab').slice(0, RECENT);
  if (recent.length === 0) return null;
  return (
    <MenuSection title="Recent">
      {recent.map(([version]) => (
        <MenuItem
          key={version.id}
          help={describeVersion(version)}
          onAction={() => void restoreVersion(platform, version)}
        >
          {version.name}
        </MenuItem>
      ))}
    </MenuSection>
  );
}

export function FileMenu(): ReactElement {
  const isCompact = useCompact();
  const trigger = (
    <Button variant="quiet">
      File <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu label="File" trigger={trigger}>
      <CommandItem
        id="new-groom"
        icon={FilePlus}
        help="Plain fur on this model. Your work stays under Projects."
      />
      <CommandItem id="open" icon={FileUp} />
      <CommandItem id="open-folder" icon={FolderOpen} />
      <CommandItem id="replace-model" icon={Box} help="The grooms stay." />
      <CommandItem id="import-groom" icon={PawPrint} />
      <CommandItem id="import-hair" icon={Scissors} />
      <CommandItem
        id="add-clips"
        icon={Film}
        help="Animation for this model’s joints, from FBX or glTF files."
      />
      <MenuSeparator />
      <CommandItem id="save-project" icon={Save} help="One file with grooms, model and textures." />
      <CommandItem id="save-groom" icon={Braces} />
      <CommandItem id="ship" icon={Rocket} help="Your model with its fur, ready to drop in." />
      <CommandItem id="export" icon={Download} />
      <CommandItem id="picture" icon={Camera} />
      <MenuSeparator />
      <CommandItem id="projects" icon={History} />
      <RecentProjects />
      {isCompact && <HelpItems />}
    </Menu>
  );
}
