/** What tabs know of each other and of their own past. Browsers may withhold any of it, and autosave still works. */

const LINE_LOCK = 'pelage-line:';
const OWN_LINE = 'pelage-line';

let held: { readonly line: string; readonly release: () => void } | undefined;

/** Tells other tabs that this line is open here, for as long as this page lives or until the next call. */
export function holdLine(line: string): void {
  if (held?.line === line) return;
  held?.release();
  const released = new Promise<void>((release) => (held = { line, release }));
  navigator.locks?.request(LINE_LOCK + line, { mode: 'shared' }, () => released).catch(() => {});
}

export function heldLine(): string | undefined {
  return held?.line;
}

/** The lines that any tab has open. */
export async function openLines(): Promise<Set<string>> {
  const snapshot = await navigator.locks?.query().catch(() => undefined);
  const names = snapshot?.held?.map(({ name = '' }) => name) ?? [];
  return new Set(
    names.filter((name) => name.startsWith(LINE_LOCK)).map((name) => name.slice(LINE_LOCK.length)),
  );
}

/** The page that this one replaces in a reload may take a moment to let go of its lock. */
const HANDOVER = 500;

export async function isOpenElsewhere(line: string): Promise<boolean> {
  if (line === heldLine() || !(await openLines()).has(line)) return false;
  if (line !== rememberedLine()) return true;
  const signal = AbortSignal.timeout(HANDOVER);
  return navigator.locks.request(LINE_LOCK + line, { signal }, () => false).catch(() => true);
}

/** Even reading `sessionStorage` or `localStorage` throws where site data is blocked. */
export function tryStorage<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function rememberLine(line: string): void {
  tryStorage(() => sessionStorage.setItem(OWN_LINE, line));
}

/** The line that this tab had before a reload. A duplicated tab inherits it. */
export function rememberedLine(): string | undefined {
  return tryStorage(() => sessionStorage.getItem(OWN_LINE)) ?? undefined;
}
