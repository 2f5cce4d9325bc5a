import { CircleHelp } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLayout, WORKSPACES } from '../../state/layout';
import { MANUAL_PAGES, manualUrl, type ManualPage } from '../../state/manual';
import { IconButton } from '../controls/button';
import { CommandItem, Menu, MenuItem, MenuSection } from '../controls/menu';

const GUIDES: readonly ManualPage[] = ['tutorial', 'animal', 'avatar', 'hairstyle'];

export function HelpItems(): ReactElement {
  const { manual } = WORKSPACES[useLayout((layout) => layout.workspace)];
  return (
    <MenuSection title="Manual">
      {[...new Set([manual, ...GUIDES])].map((page) => (
        <MenuItem key={page} href={manualUrl(page)} target="_blank">
          {MANUAL_PAGES[page]}
        </MenuItem>
      ))}
    </MenuSection>
  );
}

export function HelpMenu(): ReactElement {
  return (
    <Menu
      label="Help"
      placement="bottom end"
      trigger={<IconButton className="wide-only" icon={CircleHelp} label="Help" />}
    >
      <CommandItem id="search" />
      <CommandItem id="shortcuts" />
      <HelpItems />
    </Menu>
  );
}
