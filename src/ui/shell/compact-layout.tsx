import type { ReactElement } from 'react';
import { Button } from 'react-aria-components';
import { useLayout, WORKSPACES } from '../../state/layout';
import { useMedia } from '../use-media';
import { ViewportArea } from '../viewport/viewport-area';
import { PanelContent, PANELS } from './panels';

/** The viewport first, and one sheet in which the panels take turns. Pressing the open tab puts the sheet away. */
export function CompactLayout(): ReactElement {
  const sheet = useLayout((layout) => layout.sheet);
  const { docks, sides } = WORKSPACES[useLayout((layout) => layout.workspace)];
  const roomForTwo = useMedia('(min-width: 700px) and (orientation: portrait)');
  const paired = roomForTwo && (sheet === 'volumes' || sheet === 'inspector');
  const shown = paired ? (['volumes', 'inspector'] as const) : sheet ? [sheet] : [];
  return (
    <main className="workspace-body compact-body">
      <ViewportArea compact />
      {sheet && (
        <div className="sheet">
          {shown.map((id) => (
            <section key={id} className="panel" aria-label={PANELS[id].label}>
              <PanelContent id={id} />
            </section>
          ))}
        </div>
      )}
      <nav className="sheet-tabs" aria-label="Panels">
        {(['volumes', ...sides, ...docks.filter((id, i) => i === 0 || id === sheet)] as const).map((id) => {
          const { label, icon: Icon } = PANELS[id];
          const open = shown.some((each) => each === id);
          return (
            <Button
              key={id}
              className="sheet-tab"
              aria-expanded={open}
              onPress={() => useLayout.setState({ sheet: open ? null : id })}
            >
              <Icon aria-hidden />
              {label}
            </Button>
          );
        })}
      </nav>
    </main>
  );
}
