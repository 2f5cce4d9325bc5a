import { type LucideIcon, RotateCcw, Plus } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps as AriaButtonProps } from 'react-aria-components';
import { runCommand, useCommands } from '../../state/commands';
import { Tooltip, type TooltipContent } from './tooltip';

interface PressProps extends Omit<AriaButtonProps, 'children' | 'className'> {
  readonly className?: string;
}

interface ButtonProps extends PressProps {
  readonly variant?: 'default' | 'primary' | 'quiet' | 'danger';
  readonly icon?: LucideIcon;
  readonly children?: ReactNode;
}

export function Button({
  variant = 'default',
  icon: Icon,
  children,
  className = '',
  ...press
}: ButtonProps): ReactElement {
  return (
    <AriaButton {...press} className={`button button-${variant} ${className}`}>
      {Icon && <Icon aria-hidden />}
      {children}
    </AriaButton>
  );
}

/** Ends a section that can hold more. */
export function AddButton({ label, ...press }: PressProps & { readonly label: string }): ReactElement {
  return (
    <Button className="button-add" icon={Plus} {...press}>
      {label}
    </Button>
  );
}

interface IconButtonProps extends PressProps, TooltipContent {
  readonly icon: LucideIcon;
  /** Makes it a toggle. */
  readonly isSelected?: boolean;
  /** Shows the label with the icon. */
  readonly isNamed?: boolean;
}

export function IconButton({
  icon: Icon,
  label,
  help,
  shortcut,
  placement,
  isSelected,
  isNamed,
  className = '',
  ...press
}: IconButtonProps): ReactElement {
  return (
    <Tooltip label={label} help={help} shortcut={shortcut} placement={placement}>
      <AriaButton
        aria-label={label}
        aria-pressed={isSelected}
        {...press}
        className={`icon-button ${className}`}
      >
        <Icon aria-hidden />
        {isNamed && <span className="icon-name">{label}</span>}
      </AriaButton>
    </Tooltip>
  );
}

export function ResetButton({ of, ...press }: PressProps & { readonly of: string }): ReactElement {
  const label = `Reset ${of.toLowerCase()}`;
  return <IconButton className="field-reset" icon={RotateCcw} label={label} excludeFromTabOrder {...press} />;
}

interface CommandButtonProps extends Omit<IconButtonProps, 'label'> {
  readonly command: string;
  readonly label?: string;
}

/** Takes its label, shortcut and action from the command table. */
export function CommandButton({ command: id, ...button }: CommandButtonProps): ReactElement | null {
  const command = useCommands((commands) => commands[id]);
  if (!command) return null;
  return (
    <IconButton
      label={command.label}
      shortcut={command.keys?.[0]}
      onPress={() => runCommand(id)}
      {...button}
    />
  );
}
