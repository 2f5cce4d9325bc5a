import { Ellipsis } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../controls/button';
import { Menu } from '../controls/menu';
import { useGroom } from '../use-document';
import { AddMenu } from './add-menu';
import { SelectionItems } from './selection-items';
import { VolumeList } from './volume-list';

export function VolumePanel(): ReactElement {
  const empty = useGroom(({ volumes }) => volumes.length === 0);
  return (
    <div className="panel">
      <div className="panel-header">
        <h2 className="spacer">Volumes</h2>
        <AddMenu />
        <Menu label="Selection" trigger={<IconButton icon={Ellipsis} label="Actions for the selection" />}>
          <SelectionItems />
        </Menu>
      </div>
      <VolumeList />
      <p className="panel-footer">
        {empty
          ? 'A volume changes the fur inside it. Add one, or pick a brush.'
          : 'Later volumes act on top of earlier ones.'}
      </p>
    </div>
  );
}
