import { Eye, EyeOff, HatGlasses, Plus, Shirt } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from 'react-aria-components';
import { SAMPLE_ACCESSORIES } from '../../core/document/samples';
import { toggleWorn } from '../../state/accessory-actions';
import { wearSample } from '../../state/files/accessories';
import { selectAccessory, useSelection } from '../../state/selection';
import { useLayout } from '../../state/layout';
import { nameAccessory, startRenaming } from '../../state/selection-actions';
import { takeUpGizmo } from '../../state/tools';
import { IconButton } from '../controls/button';
import { CommandItem, Menu, MenuItem, MenuSection } from '../controls/menu';
import { NameInput } from '../list/name-input';
import { useServices } from '../services';
import { useActive } from '../use-document';
import './accessories.css';

export const ROLE_ICONS = { rigid: HatGlasses, garment: Shirt };

function WearMenu(): ReactElement {
  const { platform } = useServices();
  return (
    <Menu label="Put on" trigger={<IconButton icon={Plus} label="Put on a hat or a garment" />}>
      <CommandItem id="add-accessory" icon={HatGlasses} help="A hat, headset or collar, as a model file." />
      <CommandItem id="add-garment" icon={Shirt} help="Single-sided cloth, modelled around the rest pose." />
      <MenuSection title="Try on">
        {SAMPLE_ACCESSORIES.map((sample) => (
          <MenuItem key={sample.file} onAction={() => void wearSample(platform, sample)}>
            {sample.label}
          </MenuItem>
        ))}
      </MenuSection>
    </Menu>
  );
}

export function AccessoryList(): ReactElement {
  const accessories = useActive((active) => active.accessories);
  const selected = useSelection((selection) => selection.accessory);
  const renaming = useLayout((layout) => layout.renaming);
  return (
    <section className="accessory-list" aria-label="Hats and garments">
      <div className="panel-header">
        <h2 className="spacer ellipsis">Hats and garments</h2>
        <WearMenu />
      </div>
      <ul className="item-list">
        {accessories?.map((accessory) => {
          const { id, name, role, enabled, outfit } = accessory;
          const Icon = ROLE_ICONS[role];
          const isTyping = renaming && id === selected;
          return (
            <li key={id} data-selected={id === selected || undefined} data-off={!enabled || undefined}>
              <Button
                className="item-name"
                aria-pressed={id === selected}
                onPress={() => {
                  selectAccessory(id);
                  takeUpGizmo();
                }}
                onDoubleClick={startRenaming}
              >
                <Icon aria-hidden />
                {!isTyping && <span className="list-name ellipsis">{name}</span>}
                {outfit && !isTyping && <span className="list-detail ellipsis">{outfit}</span>}
              </Button>
              {isTyping && (
                <NameInput
                  name={name}
                  onRename={(typed) => nameAccessory(accessory, typed)}
                  onClose={() => useLayout.setState({ renaming: false })}
                  leave={(input) => input.parentElement?.querySelector('button')?.focus()}
                />
              )}
              <IconButton
                className="list-button"
                placement="right"
                icon={enabled ? Eye : EyeOff}
                label={`${enabled ? 'Take off' : 'Put on'} ${name}`}
                onPress={() => toggleWorn(accessory)}
              />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
