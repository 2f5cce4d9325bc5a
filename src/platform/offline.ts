const TAB_LOCK = 'pelage-tab';

/** Switches to the new version and reloads. Gives false, and does nothing, while another tab runs the old one. */
export type Update = () => Promise<boolean>;

async function update(waiting: ServiceWorker): Promise<boolean> {
  const { held = [] } = await navigator.locks.query();
  if (held.filter(({ name }) => name === TAB_LOCK).length > 1) return false;
  navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
  waiting.postMessage({ type: 'SKIP_WAITING' });
  return true;
}

/**
 * Caches the whole site. A new version waits until it is asked for or every tab has closed, because taking
 * over removes the chunks that a running page may still need.
 */
export async function workOffline(offerUpdate: (update: Update) => void): Promise<void> {
  if (!import.meta.env.PROD) return;
  let registration: ServiceWorkerRegistration;
  try {
    registration = await navigator.serviceWorker.register('./sw.js');
    registration.addEventListener('updatefound', watch);
  } catch {
    // Plain HTTP and some private windows have no service workers. The app works there while online.
    return;
  }
  void navigator.locks.request(TAB_LOCK, { mode: 'shared' }, () => new Promise(() => {}));
  watch();

  function watch(): void {
    const { installing, waiting } = registration;
    installing?.addEventListener('statechange', watch, { once: true });
    if (waiting && navigator.serviceWorker.controller) offerUpdate(() => update(waiting));
  }
}
