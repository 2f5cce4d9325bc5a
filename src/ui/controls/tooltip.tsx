import type { ReactElement, ReactNode } from 'react';
import {
  Tooltip as AriaTooltip,
  TooltipTrigger,
  type TooltipProps as AriaProps,
} from 'react-aria-components';
import { Keys } from './keys';

export interface TooltipContent {
  readonly label: string;
  readonly help?: string;
  readonly shortcut?: string;
  readonly placement?: AriaProps['placement'];
}

export function Tooltip({
  label,
  help,
  shortcut,
  placement = 'bottom',
  children,
}: TooltipContent & { readonly children: ReactNode }): ReactElement {
  return (
    <TooltipTrigger delay={450} closeDelay={0}>
      {children}
      <AriaTooltip className="tooltip" placement={placement} offset={8}>
        <span className="tooltip-title">
          {label}
          {shortcut && <Keys keys={shortcut} />}
        </span>
        {help && <span className="muted">{help}</span>}
      </AriaTooltip>
    </TooltipTrigger>
  );
}
