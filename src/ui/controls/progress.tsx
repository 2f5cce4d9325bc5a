import type { ReactElement } from 'react';
import { ProgressBar } from 'react-aria-components';

interface ProgressProps {
  readonly label: string;
  /** 0 to 1, or null when unknown. */
  readonly fraction: number | null;
}

export function Progress({ label, fraction }: ProgressProps): ReactElement {
  return (
    <ProgressBar
      className="progress"
      aria-label={label}
      value={fraction ?? 0}
      maxValue={1}
      isIndeterminate={fraction === null}
    >
      <span className="ellipsis">{label}</span>
      <span className="progress-track" data-unknown={fraction === null || undefined}>
        <span style={{ width: `${(fraction ?? 1) * 100}%` }} />
      </span>
    </ProgressBar>
  );
}
