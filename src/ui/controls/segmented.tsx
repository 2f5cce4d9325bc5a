import type { ReactElement } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { Row } from './row';
import type { ChoiceProps } from './select';
import { Tooltip } from './tooltip';

/** A few choices side by side. One with an icon shows only that. */
export function Segmented<Id extends string | number>({
  value,
  options,
  onChange,
  isDisabled,
  ...field
}: ChoiceProps<Id>): ReactElement {
  return (
    <Row {...field}>
      <ToggleButtonGroup
        className="segmented"
        aria-label={field.label}
        isDisabled={isDisabled}
        disallowEmptySelection
        selectedKeys={value === null ? [] : [value]}
        onSelectionChange={([id]) => onChange(id as Id)}
      >
        {options.map(({ id, label, help, shortcut, icon: Icon }) => {
          const button = (
            <ToggleButton key={id} id={id} className="segment" aria-label={Icon && label}>
              {Icon ? <Icon aria-hidden /> : label}
            </ToggleButton>
          );
          if (!Icon && !help && !shortcut) return button;
          return (
            <Tooltip key={id} label={label} help={help} shortcut={shortcut}>
              {button}
            </Tooltip>
          );
        })}
      </ToggleButtonGroup>
    </Row>
  );
}
