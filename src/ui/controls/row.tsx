import { Info, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

export interface FieldProps {
  readonly label: string;
  readonly help?: string;
  /** Leaves out the visible label, for a control that stands in a bar or shares a row. */
  readonly bare?: boolean;
  /** A small button at the end of the row. */
  readonly action?: ReactNode;
}

/** A label beside a control. The control carries its own accessible name. */
export function Row({
  label,
  help,
  bare,
  action,
  children,
}: FieldProps & { readonly children: ReactNode }): ReactNode {
  if (bare) return children;
  return (
    <div className="row" title={help}>
      <span className="row-label">{label}</span>
      <div className="row-control">
        {children}
        {action}
      </div>
    </div>
  );
}

interface NoteProps {
  readonly tone?: 'info' | 'warning' | 'error';
  readonly children: ReactNode;
}

export function Note({ tone, children }: NoteProps): ReactElement {
  const Icon = tone === 'info' ? Info : TriangleAlert;
  return (
    <p className="note" data-tone={tone}>
      {tone && <Icon aria-hidden />}
      <span>{children}</span>
    </p>
  );
}
