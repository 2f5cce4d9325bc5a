import './ui/styles/index.css';
import { createPlatform } from './platform/create-platform';
import { workOffline, type Update } from './platform/offline';
import { simulateHair } from './platform/workers/simulate-hair';
import { notify } from './state/activity';
import { startAutosave, whenAutosaved } from './state/files/autosave';
import { watchShape } from './state/files/refit';
import { openFirstProject } from './state/files/start';
import { rememberPlace } from './state/place';
import { rememberPreferences } from './state/preferences';
import { applyTyping } from './ui/controls/typing';
import { showFurFirst, showLoadFailure } from './ui/fur-first';
import { safeStorage } from './ui/safe-storage';

const platform = createPlatform();

function guardWork(): void {
  const autosaver = startAutosave(platform.autosave);
  const leave = (): void => {
    applyTyping();
    autosaver.flush();
  };
  addEventListener('pagehide', leave);
  // A phone may close a hidden page without another word.
  document.addEventListener('visibilitychange', () => document.hidden && leave());
  addEventListener('beforeunload', (event) => {
    applyTyping();
    if (autosaver.atRisk()) event.preventDefault();
  });
}

function offerUpdate(update: Update): void {
  const restart = async (): Promise<void> => {
    await whenAutosaved();
    if (!(await update())) notify('info', 'Close your other Pelage tabs first.', action);
  };
  const action = { label: 'Restart', run: () => void restart() };
  notify('info', 'A new version of Pelage is ready.', action, { lasting: true });
}

// The page comes in three parts: this one, the viewport, and the editor.
async function showPage(root: HTMLElement): Promise<void> {
  const { createViewport } = await import('./viewport/create-viewport');
  const viewport = createViewport(platform.run, simulateHair);
  const { isDone, detach } = showFurFirst(root, viewport, platform.autosave);
  await isDone;
  const [{ mount }, addTools] = await Promise.all([
    import('./ui/mount'),
    viewport.loadTools(),
    platform.loadWriters(),
  ]);
  // From here to `guardWork` no input can come in, so no edit goes unsaved.
  detach();
  mount(root, { viewport: addTools(), platform });
}

rememberPreferences(safeStorage);
addEventListener('pagehide', () => platform.autosave.restored());
watchShape(platform);

const root = document.getElementById('root') as HTMLElement;
const shown = showPage(root);
shown.catch((error: unknown) => showLoadFailure(root, error));
// Caching the rest of the site waits for the first project and the editor, so that they do not share the line.
void openFirstProject(platform, async () => {
  rememberPlace(safeStorage);
  await shown;
  guardWork();
}).then(() => workOffline(offerUpdate));
