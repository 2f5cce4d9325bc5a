import { X } from 'lucide-react';
import { Fragment, type ReactElement } from 'react';
import {
  FINISHES,
  VALUE_IDS,
  VALUES,
  type AttributeValues,
  type ValueId,
} from '../../core/document/attributes';
import { channelValue, withChannelValue } from '../../core/edit/edit-channels';
import type { Volume } from '../../core/document/groom';
import { FLOWS, type FlowId } from '../../core/document/tables';
import { changeVolumes } from '../../state/selection-actions';
import { useTools } from '../../state/tools';
import { IconButton, AddButton } from '../controls/button';
import { Menu, MenuItem, MenuSection } from '../controls/menu';
import { NumberField } from '../controls/number-field';
import { Note } from '../controls/row';
import { Section } from '../controls/section';
import { optionsOf, Select } from '../controls/select';
import { FLOW_ICONS } from '../icons';
import { useGroom } from '../use-document';
import { agreed, AttributeField, differ, SHARE, type AttributeValue } from './fields';

const STEERING = [
  { id: 'fixed' as const, label: 'One way', help: 'Hair leans the same way throughout.' },
  ...optionsOf(FLOWS, FLOW_ICONS),
];

const sets = (volume: Volume, id: ValueId): boolean =>
  volume.values[id] !== undefined || (id === 'direction' && volume.flow !== undefined);

/** Undefined stops the volume from setting the attribute. */
function withValue(volume: Volume, id: ValueId, value: AttributeValue | undefined): Volume {
  const { [id]: _old, ...others } = volume.values;
  const values = value === undefined ? others : { ...others, [id]: value };
  return { ...volume, values, ...(id === 'direction' && { flow: undefined }) };
}

/** Adds an attribute with a value that shows at once. */
function withAttribute(volume: Volume, id: ValueId, base: AttributeValues): Volume {
  const { kind, default: usual } = VALUES[id];
  if (kind === 'color')
    return withValue(withValue(volume, 'dye', volume.values.dye ?? 1), id, useTools.getState().color);
  if (id in FINISHES) return withValue(volume, id, 1);
  if (kind === 'scalar') return withValue(volume, id, usual === 0 ? 0.8 : usual === 1 ? 0 : 1);
  const leaning =
    sets(volume, 'inclination') || base.inclination > 0 ? volume : withValue(volume, 'inclination', 0.7);
  return withValue(leaning, id, base.direction);
}

export function ValuesSection({ volumes }: { readonly volumes: readonly Volume[] }): ReactElement {
  const base = useGroom((groom) => groom.base);
  const channels = useGroom((groom) => groom.channels).map(({ name }) => name);
  const setIds = VALUE_IDS.filter((id) => volumes.some((volume) => sets(volume, id)));
  const setChannels = channels.filter((name) =>
    volumes.some((volume) => channelValue(volume, name) !== undefined),
  );
  const freeIds = VALUE_IDS.filter((id) => !setIds.includes(id));
  const freeChannels = channels.filter((name) => !setChannels.includes(name));

  const change = (label: string, edit: (volume: Volume) => Volume): void =>
    changeVolumes(label, volumes, edit);
  const remover = (name: string, edit: (volume: Volume) => Volume): ReactElement => (
    <IconButton
      className="row-remove"
      icon={X}
      label={`Remove ${name}`}
      onPress={() => change(`Remove ${name}`, edit)}
    />
  );
  const steer = (flow: FlowId | 'fixed'): void =>
    change('Change direction', (volume) =>
      flow === 'fixed'
        ? withValue(volume, 'direction', base.direction)
        : { ...withValue(volume, 'direction', undefined), flow },
    );

  const attributeRow = (id: ValueId): ReactElement => {
    const { label, help, kind } = VALUES[id];
    const name = label.toLowerCase();
    const shown = volumes.findLast((volume) => sets(volume, id));
    const value = kind === 'direction' && shown?.flow ? undefined : shown?.values[id];
    const remove = remover(name, (volume) => withValue(volume, id, undefined));
    return (
      <Fragment key={id}>
        {kind === 'direction' && (
          <Select
            label="Flow"
            help={help}
            value={agreed(volumes, ({ flow }) => flow ?? 'fixed')}
            options={STEERING}
            onChange={steer}
            action={remove}
          />
        )}
        {value !== undefined && (
          <AttributeField
            id={id}
            value={value}
            mixed={differ(volumes, ({ values }) => values[id])}
            onChange={(next) => change(`Change ${name}`, (volume) => withValue(volume, id, next))}
            action={kind !== 'direction' && remove}
          />
        )}
      </Fragment>
    );
  };

  const channelRow = (name: string): ReactElement => (
    <NumberField
      {...SHARE}
      key={name}
      label={name}
      value={
        volumes.map((volume) => channelValue(volume, name)).findLast((value) => value !== undefined) ?? 0
      }
      mixed={differ(volumes, (volume) => channelValue(volume, name))}
      defaultValue={1}
      onChange={(value) => change(`Change ${name}`, (volume) => withChannelValue(volume, name, value))}
      action={remover(name, (volume) => withChannelValue(volume, name, undefined))}
    />
  );

  return (
    <Section title="Fur inside">
      {setIds.map(attributeRow)}
      {setChannels.map(channelRow)}
      {setIds.length + setChannels.length === 0 && (
        <Note>Nothing is set yet, so the fur inside is left alone.</Note>
      )}
      {freeIds.length + freeChannels.length > 0 && (
        <Menu label="Add attribute" trigger={<AddButton label="Add attribute" />}>
          {freeIds.map((id) => (
            <MenuItem
              key={id}
              help={VALUES[id].help}
              onAction={() =>
                change(`Add ${VALUES[id].label.toLowerCase()}`, (volume) => withAttribute(volume, id, base))
              }
            >
              {VALUES[id].label}
            </MenuItem>
          ))}
          {freeChannels.length > 0 && (
            <MenuSection title="Custom channels">
              {freeChannels.map((name) => (
                <MenuItem
                  key={name}
                  onAction={() => change(`Add ${name}`, (volume) => withChannelValue(volume, name, 1))}
                >
                  {name}
                </MenuItem>
              ))}
            </MenuSection>
          )}
        </Menu>
      )}
    </Section>
  );
}
