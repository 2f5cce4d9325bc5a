import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import { CheckboxButton, CheckboxField } from 'react-aria-components';
import type { ToggleProps } from './switch';

export function Checkbox({ label, help, value, onChange, isDisabled }: ToggleProps): ReactElement {
  return (
    <CheckboxField isSelected={value} onChange={onChange} isDisabled={isDisabled}>
      <CheckboxButton className="checkbox">
        <span className="checkbox-box">{value && <Check aria-hidden />}</span>
        <span className="ellipsis" title={help}>
          {label}
        </span>
      </CheckboxButton>
    </CheckboxField>
  );
}
