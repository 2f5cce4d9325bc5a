import { Check, ChevronRight, type LucideIcon } from 'lucide-react';
import { useRef, type ReactElement, type ReactNode, type PropsWithChildren } from 'react';
import {
  Menu as AriaMenu,
  MenuItem as AriaMenuItem,
  MenuSection as AriaMenuSection,
  Header,
  MenuTrigger,
  Popover,
  Separator,
  SubmenuTrigger,
  Text,
  type MenuItemProps as AriaMenuItemProps,
  type PopoverProps,
} from 'react-aria-components';
import { runCommand, useCommands } from '../../state/commands';
import { Keys } from './keys';

interface MenuContent {
  readonly label: string;
  readonly children: ReactNode;
}

type MenuPopoverProps = MenuContent & Omit<PopoverProps, 'children' | 'trigger'>;

interface MenuProps extends MenuContent, Pick<PopoverProps, 'placement'> {
  readonly trigger: ReactNode;
  readonly onOpenChange?: (open: boolean) => void;
}

function MenuPopover({ label, children, ...popover }: MenuPopoverProps): ReactElement {
  return (
    <Popover className="popover" offset={4} {...popover}>
      <AriaMenu className="menu" aria-label={label}>
        {children}
      </AriaMenu>
    </Popover>
  );
}

export function Menu({
  trigger,
  onOpenChange,
  placement = 'bottom start',
  ...menu
}: MenuProps): ReactElement {
  return (
    <MenuTrigger onOpenChange={onOpenChange}>
      {trigger}
      <MenuPopover placement={placement} {...menu} />
    </MenuTrigger>
  );
}

export interface ScreenPoint {
  readonly x: number;
  readonly y: number;
}

export interface PointedProps {
  readonly at: ScreenPoint;
  readonly onClose: () => void;
}

/** Open at a point for as long as it is mounted. */
export function PointPopover({ at, onClose, ...popover }: PointedProps & PopoverProps): ReactElement {
  const anchor = useRef<HTMLSpanElement>(null);
  return (
    <>
      <span ref={anchor} style={{ position: 'fixed', left: at.x, top: at.y }} />
      <Popover className="popover" triggerRef={anchor} isOpen onOpenChange={onClose} {...popover} />
    </>
  );
}

export function ContextMenu({ label, children, ...point }: PointedProps & MenuContent): ReactElement {
  return (
    <PointPopover {...point} aria-label={label} placement="bottom start" offset={2}>
      <AriaMenu className="menu" aria-label={label} autoFocus onClose={point.onClose}>
        {children}
      </AriaMenu>
    </PointPopover>
  );
}

interface ChoiceTextProps {
  readonly icon?: LucideIcon;
  readonly help?: string;
  readonly children: ReactNode;
}

/** The inside of a row of a menu or a list of options. */
export function ChoiceText({ icon: Icon, help, children }: ChoiceTextProps): ReactElement {
  return (
    <>
      {Icon && <Icon aria-hidden />}
      <span className="menu-text">
        <Text slot="label">{children}</Text>
        {help && <Text slot="description">{help}</Text>}
      </span>
    </>
  );
}

interface MenuItemProps
  extends
    ChoiceTextProps,
    Pick<AriaMenuItemProps, 'onAction' | 'isDisabled' | 'textValue' | 'href' | 'target'> {
  readonly shortcut?: string;
  readonly checked?: boolean;
}

export function MenuItem({ icon, help, shortcut, checked, children, ...item }: MenuItemProps): ReactElement {
  return (
    <AriaMenuItem
      className="menu-item"
      textValue={typeof children === 'string' ? children : undefined}
      aria-current={checked}
      {...item}
    >
      {({ hasSubmenu }) => (
        <>
          <ChoiceText icon={icon} help={help}>
            {children}
          </ChoiceText>
          {checked && <Check className="menu-check" aria-hidden />}
          {shortcut && <Keys keys={shortcut} />}
          {hasSubmenu && <ChevronRight aria-hidden />}
        </>
      )}
    </AriaMenuItem>
  );
}

interface CommandItemProps extends Partial<Omit<MenuItemProps, 'onAction' | 'shortcut'>> {
  readonly id: string;
}

/** Takes its text, shortcut and action from the command table. */
export function CommandItem({ id, children, ...item }: CommandItemProps): ReactElement | null {
  const command = useCommands((commands) => commands[id]);
  if (!command) return null;
  return (
    <MenuItem shortcut={command.keys?.[0]} onAction={() => runCommand(id)} {...item}>
      {children ?? command.label}
    </MenuItem>
  );
}

export function MenuSeparator(): ReactElement {
  return <Separator className="menu-separator" />;
}

export function MenuSection({ title, children }: PropsWithChildren<{ title: string }>): ReactElement {
  return (
    <AriaMenuSection>
      <Header className="menu-header">{title}</Header>
      {children}
    </AriaMenuSection>
  );
}

export function Submenu({
  label,
  icon,
  children,
}: MenuContent & Pick<ChoiceTextProps, 'icon'>): ReactElement {
  return (
    <SubmenuTrigger>
      <MenuItem icon={icon}>{label}</MenuItem>
      <MenuPopover label={label} crossOffset={-5}>
        {children}
      </MenuPopover>
    </SubmenuTrigger>
  );
}
