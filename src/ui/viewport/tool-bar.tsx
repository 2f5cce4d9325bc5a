import { Ellipsis, Wind, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { Toolbar } from 'react-aria-components';
import { idsOf } from '../../core/document/tables';
import { useLayout } from '../../state/layout';
import { FIRST_TOOLS, TOOLS, type Tool, type ToolId } from '../../state/tool-table';
import { chooseTool, useTools } from '../../state/tools';
import { IconButton } from '../controls/button';
import { Menu, MenuItem } from '../controls/menu';
import { TOOL_ICONS } from '../icons';

const toolsOf = (...groups: Tool['group'][]): ToolId[] =>
  idsOf(TOOLS).filter((id) => groups.includes(TOOLS[id].group));

interface ToolMenuProps {
  readonly label: string;
  readonly help: string;
  readonly icon: LucideIcon;
  readonly tools: readonly ToolId[];
  readonly placement: 'top' | 'right';
}

/** While one of its tools is in hand, the button shows that tool's icon. */
function ToolMenu({ icon, tools, ...button }: ToolMenuProps): ReactElement {
  const current = useTools(({ tool }) => (tools.includes(tool) ? tool : undefined));
  const trigger = (
    <IconButton
      {...button}
      className="tool-button"
      isNamed
      icon={current ? TOOL_ICONS[current] : icon}
      data-current={current}
    />
  );
  return (
    <Menu label={button.label} trigger={trigger} placement={button.placement}>
      {tools.map((id) => (
        <MenuItem
          key={id}
          icon={TOOL_ICONS[id]}
          help={TOOLS[id].help}
          shortcut={TOOLS[id].shortcut}
          checked={id === current}
          onAction={() => chooseTool(id)}
        >
          {TOOLS[id].label}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function ToolBar({ compact }: { readonly compact: boolean }): ReactElement {
  const placement = compact ? 'top' : 'right';
  const current = useTools(({ tool }) => tool);
  const tools = useLayout(({ workspace }) => workspace === 'hair')
    ? toolsOf('hair')
    : toolsOf('volumes', 'brushes');
  return (
    <Toolbar className="tool-bar" aria-label="Tools" orientation={compact ? 'horizontal' : 'vertical'}>
      {FIRST_TOOLS.filter((id) => tools.includes(id)).map((id) => {
        const { label, help, shortcut } = TOOLS[id];
        return (
          <IconButton
            key={id}
            className="tool-button"
            isNamed
            icon={TOOL_ICONS[id]}
            {...{ label, help, shortcut, placement }}
            isSelected={id === current}
            onPress={() => chooseTool(id)}
          />
        );
      })}
      <ToolMenu
        label="More"
        help="The other tools."
        icon={Ellipsis}
        tools={tools.filter((id) => !FIRST_TOOLS.includes(id))}
        placement={placement}
      />
      <span className="divider" />
      <ToolMenu
        label="Try it"
        help="Blow on it, ruffle it, shake it or move the light. The groom stays as it is."
        icon={Wind}
        tools={toolsOf('play')}
        placement={placement}
      />
    </Toolbar>
  );
}
