import type { ReactElement } from 'react';
import { COMMAND_GROUPS, useCommands, type Command } from '../../state/commands';
import { useLayout } from '../../state/layout';
import { POINTER_HELP } from '../../state/tool-table';
import { Dialog } from '../controls/dialog';
import { Keys } from '../controls/keys';

export default function ShortcutSheet(): ReactElement {
  const commands = Object.values(useCommands());
  const withKeys = (group: Command['group']): Command[] =>
    commands.filter((command) => command.group === group && command.keys?.length);
  return (
    <Dialog title="Shortcuts" size="large" onClose={() => useLayout.setState({ shortcutsOpen: false })}>
      <div className="shortcut-columns">
        {COMMAND_GROUPS.filter((group) => withKeys(group).length > 0).map((group) => (
          <div key={group} className="shortcut-group">
            <h3>{group}</h3>
            <dl>
              {withKeys(group).map(({ label, keys = [] }) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    <Keys keys={keys[0]} />
                  </dd>
                </div>
              ))}
            </dl>
          </div>
        ))}
      </div>
      <div className="shortcut-group shortcut-pointer">
        <h3>Pointer</h3>
        <dl>
          {[
            ...POINTER_HELP,
            { input: 'Drag it; Shift is finer. Empty it to reset', action: 'Change a number' },
          ].map(({ input, action }) => (
            <div key={input}>
              <dt>{action}</dt>
              <dd className="muted">{input}</dd>
            </div>
          ))}
        </dl>
      </div>
    </Dialog>
  );
}
