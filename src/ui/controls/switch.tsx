import type { ReactElement } from 'react';
import { SwitchButton, SwitchField } from 'react-aria-components';

export interface ToggleProps {
  readonly label: string;
  readonly help?: string;
  readonly value: boolean;
  readonly onChange: (value: boolean) => void;
  readonly isDisabled?: boolean;
}

export function Switch({ label, help, value, onChange, isDisabled }: ToggleProps): ReactElement {
  return (
    <SwitchField isSelected={value} onChange={onChange} isDisabled={isDisabled}>
      <SwitchButton className="switch">
        <span className="ellipsis" title={help}>
          {label}
        </span>
        <span className="switch-track" />
      </SwitchButton>
    </SwitchField>
  );
}
