import type { ReactElement } from 'react';
import { Row, type FieldProps } from './row';
import { useDraft } from './use-draft';

interface TextFieldProps extends FieldProps {
  readonly value: string;
  /** Called with trimmed text, on Enter or on leaving the field. Returning false marks it as refused. */
  readonly onChange: (value: string) => unknown;
}

export const LONGEST_NAME = 120;

export function TextField({ value, onChange, ...field }: TextFieldProps): ReactElement {
  const draft = useDraft(value, (typed) => {
    const text = typed.trim();
    return text === value || (text !== '' && onChange(text) !== false);
  });
  return (
    <Row {...field}>
      <div className="field text-field">
        <input {...draft.input} aria-label={field.label} maxLength={LONGEST_NAME} />
      </div>
    </Row>
  );
}
