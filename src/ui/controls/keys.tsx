import type { ReactElement } from 'react';

const onApple = /Mac|iPhone|iPad/.test(globalThis.navigator?.platform ?? '');

const KEY_NAMES: Readonly<Record<string, string>> = {
  Mod: onApple ? '⌘' : 'Ctrl',
  Alt: onApple ? '⌥' : 'Alt',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  Delete: 'Del',
};

/** A command's keys as this machine's keyboard labels them. */
export function Keys({ keys }: { readonly keys: string }): ReactElement {
  const parts = keys.split('+');
  const ordered = onApple ? parts : parts.toSorted((a, b) => Number(b === 'Mod') - Number(a === 'Mod'));
  return <kbd>{ordered.map((key) => KEY_NAMES[key] ?? key).join('+')}</kbd>;
}
