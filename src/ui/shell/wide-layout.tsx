import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { Group, Panel, Separator, useDefaultLayout, type GroupProps } from 'react-resizable-panels';
import { showDock, useLayout, WORKSPACES, type SideTab } from '../../state/layout';
import { IconButton } from '../controls/button';
import { safeStorage } from '../safe-storage';
import { useTouchSized } from '../use-media';
import { ViewportArea } from '../viewport/viewport-area';
import { Messages } from './messages';
import { PanelContent, PANELS } from './panels';

/** Only the viewport grows with the window. */
const FIXED = { groupResizeBehavior: 'preserve-pixel-size' } as const;

const useColumns = (id: string): Pick<GroupProps, 'defaultLayout' | 'onLayoutChanged'> => {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    storage: safeStorage,
    onlySaveAfterUserInteractions: true,
  });
  return { defaultLayout, onLayoutChanged };
};

function SideTabs(): ReactElement {
  const side = useLayout((layout) => layout.side);
  const { sides } = WORKSPACES[useLayout((layout) => layout.workspace)];
  return (
    <Tabs
      className="panel"
      selectedKey={side}
      onSelectionChange={(id) => useLayout.setState({ side: id as SideTab })}
    >
      <TabList className="tab-list" aria-label="Panels">
        {sides.map((id) => (
          <Tab key={id} id={id} className="tab">
            {PANELS[id].label}
          </Tab>
        ))}
      </TabList>
      <TabPanel key={side} id={side} className="tab-panel">
        <PanelContent id={side} />
      </TabPanel>
    </Tabs>
  );
}

/** The list and the viewport, and under both the dock, which a graph needs the width of. */
function Centre(): ReactElement {
  const touch = useTouchSized();
  const open = useLayout(({ dock, dockOpen }) => (dockOpen ? dock : null));
  const { docks } = WORKSPACES[useLayout((layout) => layout.workspace)];
  const height = (open && PANELS[open].dockHeight) ?? 204;
  const setOpen = (dockOpen: boolean): void => useLayout.setState({ dockOpen });
  return (
    <div className="centre">
      <Group orientation="vertical">
        <Panel id="stage" minSize={200}>
          <Group {...useColumns('pelage-list')}>
            <Panel {...FIXED} id="list" defaultSize={touch ? 256 : 248} minSize={190} maxSize={460}>
              <section className="panel" aria-label="Volumes">
                <PanelContent id="volumes" />
                <Messages />
              </section>
            </Panel>
            <Separator className="splitter" aria-label="Resize the volume list" />
            <Panel id="view" minSize={360}>
              <ViewportArea />
            </Panel>
          </Group>
        </Panel>
        {open && <Separator className="splitter" aria-label="Resize the dock" />}
        {open && (
          <Panel key={height} {...FIXED} id={`dock-${height}`} defaultSize={height} minSize={130}>
            <section className="panel" aria-label={PANELS[open].label}>
              <PanelContent id={open} />
            </section>
          </Panel>
        )}
      </Group>
      <div className="dock-bar">
        {docks.map((id) => {
          const { label, icon: Icon } = PANELS[id];
          return (
            <Button
              key={id}
              className="tab"
              aria-expanded={open === id}
              onPress={() => (open === id ? setOpen(false) : showDock(id))}
            >
              <Icon aria-hidden />
              {label}
            </Button>
          );
        })}
        <span className="spacer" />
        <IconButton
          icon={open ? ChevronDown : ChevronUp}
          label={open ? 'Collapse the dock' : 'Expand the dock'}
          placement="top"
          onPress={() => setOpen(!open)}
        />
      </div>
    </div>
  );
}

export function WideLayout(): ReactElement {
  return (
    <main className="workspace-body">
      <Group {...useColumns('pelage-side')}>
        <Panel id="centre" minSize={560}>
          <Centre />
        </Panel>
        <Separator className="splitter" aria-label="Resize the inspector" />
        <Panel {...FIXED} id="side" defaultSize={304} minSize={280} maxSize={480}>
          <SideTabs />
        </Panel>
      </Group>
    </main>
  );
}
