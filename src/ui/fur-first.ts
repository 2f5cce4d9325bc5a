// A first visit shows the sample before the editor is fetched, in the frame that index.html draws.
import { messageOf, useActivity } from '../state/activity';
import type { AutosavePort } from '../state/ports/platform';
import type { ViewportPort } from '../state/ports/viewport';

/** Milliseconds that the editor is held back at most, since a frame may never come. */
const LONGEST_WAIT = 6000;
const SIGNS_OF_USE = ['pointerdown', 'keydown', 'wheel', 'dragenter'];

/**
 * Puts the viewport in the empty frame. `isDone` resolves once it shows fur, or sooner if the editor is needed: for an
 * artist who reaches for it or has work to come back to, or for something that has to be said.
 */
export function showFurFirst(
  root: HTMLElement,
  viewport: Pick<ViewportPort, 'attach'>,
  autosave: Pick<AutosavePort, 'list'>,
): { readonly isDone: Promise<void>; detach(): void } {
  const stage = root.querySelector('.viewport-stage') as HTMLElement;
  const detach = viewport.attach(stage);
  const waiting = new AbortController();
  const isDone = new Promise<void>((resolve) => waiting.signal.addEventListener('abort', () => resolve()));
  const end = (): void => waiting.abort();
  const check = (): void => {
    const { frame, notices } = useActivity.getState();
    if (frame || notices.length > 0 || document.hidden || !stage.querySelector('canvas')) end();
  };
  void isDone.then(useActivity.subscribe(check));
  for (const type of SIGNS_OF_USE) addEventListener(type, end, { signal: waiting.signal, passive: true });
  autosave.list().then((versions) => versions.length === 0 || end(), end);
  setTimeout(end, LONGEST_WAIT);
  check();
  return { isDone, detach };
}

export function showLoadFailure(root: HTMLElement, error: unknown): void {
  const status = root.querySelector('.empty-frame [role=status]') ?? root;
  Object.assign(status, { role: 'alert', textContent: `Pelage could not be loaded (${messageOf(error)}).` });
}
