import { useLayoutEffect, useMemo, type ReactElement } from 'react';
import { registerCommands } from '../state/commands';
import { editorCommands } from '../state/editor-commands';
import { useLayout } from '../state/layout';
import { FilesHost } from './files/files-host';
import { lazyPart } from './lazy-part';
import { ServicesContext, type Services } from './services';
import { CompactLayout } from './shell/compact-layout';
import { ErrorBoundary } from './shell/guarded';
import { listenForShortcuts } from './shell/keyboard';
import { StatusLine } from './shell/status-line';
import { TopBar } from './shell/top-bar';
import { WideLayout } from './shell/wide-layout';
import { useCompact } from './use-media';

const CommandSearch = lazyPart(() => import('./shell/command-search'));
const ShortcutSheet = lazyPart(() => import('./shell/shortcut-sheet'));

export function App({ viewport, platform }: Services): ReactElement {
  const services = useMemo(() => ({ viewport, platform }), [viewport, platform]);
  const compact = useCompact();
  const shortcutsOpen = useLayout((layout) => layout.shortcutsOpen);
  const searchOpen = useLayout((layout) => layout.search !== null);
  useLayoutEffect(() => registerCommands(editorCommands(viewport)), [viewport]);
  useLayoutEffect(listenForShortcuts, []);

  return (
    <ServicesContext value={services}>
      <div className="app" data-compact={compact || undefined}>
        <ErrorBoundary>
          <TopBar />
          {compact ? <CompactLayout /> : <WideLayout />}
          {!compact && <StatusLine />}
        </ErrorBoundary>
        <ErrorBoundary>
          <FilesHost />
          {shortcutsOpen && <ShortcutSheet />}
          {searchOpen && <CommandSearch />}
        </ErrorBoundary>
      </div>
    </ServicesContext>
  );
}
