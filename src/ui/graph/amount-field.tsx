import { Link2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { ATTRIBUTES, type AttributeId } from '../../core/document/attributes';
import { listDrivers } from '../../core/document/graph/graph';
import { TAPER, type Amount, type Parameter, type Ramp } from '../../core/document/graph/parameters';
import { IconButton } from '../controls/button';
import { Menu, MenuItem, MenuSection } from '../controls/menu';
import { NumberField } from '../controls/number-field';
import { Select } from '../controls/select';
import { useGroom } from '../use-document';
import { RampEditor } from './ramp-editor';

// prettier-ignore
const RAMPS: Readonly<Record<string, Ramp | undefined>> = {
  Even: undefined,
  Rise: [[0, 0], [1, 1]],
  'Quick rise': [[0, 0], [0.25, 1]],
  'Tips only': [[0.55, 0], [1, 1]],
  Middle: [[0, 0], [0.3, 0.85], [0.5, 1], [0.7, 0.85], [1, 0]],
  Taper: TAPER,
  Fall: [[0, 1], [1, 0]],
};
const RAMP_OPTIONS = Object.keys(RAMPS).map((id) => ({ id, label: id }));

export const labelOfDriver = (driver: string): string =>
  Object.hasOwn(ATTRIBUTES, driver) ? ATTRIBUTES[driver as AttributeId].label : driver;

interface AmountFieldProps {
  readonly parameter: Extract<Parameter, { type: 'amount' }>;
  readonly amount: Amount;
  readonly onChange: (amount: Amount) => void;
}

/** A number, what drives it from root to root, and its ramp from root to tip. */
export function AmountField({ parameter, amount, onChange }: AmountFieldProps): ReactElement {
  const { label, help, min, max, along } = parameter;
  const { value, driver, low = 0, ramp } = amount;
  const drivers = listDrivers(useGroom(({ channels }) => channels));
  const set = (change: Partial<Amount>): void => onChange({ ...amount, ...change });

  const drive = (
    <Menu
      label={`What drives ${label.toLowerCase()}`}
      placement="bottom end"
      trigger={
        <IconButton
          className={driver ? 'is-driven' : ''}
          icon={Link2}
          label={`Drive ${label.toLowerCase()}`}
          help="Lets an attribute or a custom channel set it, root by root."
        />
      }
    >
      <MenuItem checked={!driver} onAction={() => set({ driver: undefined })}>
        The same everywhere
      </MenuItem>
      <MenuSection title="Driven by">
        {drivers.map((name) => (
          <MenuItem key={name} checked={name === driver} onAction={() => set({ driver: name })}>
            {labelOfDriver(name)}
          </MenuItem>
        ))}
      </MenuSection>
    </Menu>
  );

  return (
    <>
      <NumberField
        {...{ label, min, max, value }}
        help={driver ? `${help} This is its value where ${labelOfDriver(driver)} is 1.` : help}
        defaultValue={parameter.default.value}
        action={drive}
        onChange={(next) => set({ value: next })}
      />
      {(driver || along) && (
        <div className="amount-details">
          {driver && (
            <NumberField
              {...{ min, max }}
              label={`At ${labelOfDriver(driver).toLowerCase()} 0`}
              help={`${label} where ${labelOfDriver(driver)} is 0. It blends to the value above where that is 1.`}
              value={low}
              defaultValue={0}
              onChange={(next) => set({ low: next })}
            />
          )}
          {along && (
            <Select
              label="Root to tip"
              help={`Multiplies ${label.toLowerCase()} along each hair.`}
              placeholder="Custom"
              options={RAMP_OPTIONS}
              value={RAMP_OPTIONS.find(({ id }) => String(RAMPS[id]) === String(ramp))?.id ?? null}
              onChange={(id) => set({ ramp: RAMPS[id] })}
            />
          )}
          {along && ramp && <RampEditor label={label} ramp={ramp} onChange={(next) => set({ ramp: next })} />}
        </div>
      )}
    </>
  );
}
