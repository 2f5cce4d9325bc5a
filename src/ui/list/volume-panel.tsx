import { Ellipsis, ListChecks } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { AccessoryList } from '../accessories/accessory-list';
import { IconButton } from '../controls/button';
import { Menu } from '../controls/menu';
import { useGroom, useActive, useProject } from '../use-document';
import { useTouchSized } from '../use-media';
import { AddMenu } from './add-menu';
import { GroomList } from './groom-list';
import { SelectionItems } from './selection-items';
import { VolumeList } from './volume-list';

export function VolumePanel(): ReactElement {
  const empty = useGroom(({ volumes }) => volumes.length === 0);
  const isAlone = useProject(({ grooms }) => grooms.length === 1);
  const owner = useActive(({ name }) => (isAlone ? undefined : name));
  // A finger has no Ctrl key.
  const touch = useTouchSized();
  const [adding, setAdding] = useState(false);
  return (
    <div className="panel">
      <GroomList />
      <div className="panel-header">
        <h2 className="spacer ellipsis">{owner ? `Volumes of ${owner}` : 'Volumes'}</h2>
        {touch && (
          <IconButton
            icon={ListChecks}
            label="Select several"
            isSelected={adding}
            onPress={() => setAdding(!adding)}
          />
        )}
        <AddMenu />
        <Menu label="Selection" trigger={<IconButton icon={Ellipsis} label="Actions for the selection" />}>
          <SelectionItems />
        </Menu>
      </div>
      <VolumeList adding={touch && adding} />
      {empty && <p className="panel-footer">A volume changes the fur inside it. Add one, or pick a brush.</p>}
      <AccessoryList />
    </div>
  );
}
