import { useCallback, useSyncExternalStore } from 'react';

export function useMedia(query: string): boolean {
  const subscribe = useCallback(
    (changed: () => void) => {
      const list = matchMedia(query);
      list.addEventListener('change', changed);
      return () => list.removeEventListener('change', changed);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}

/** Whether controls are finger-sized. The same query is in styles/tokens.css. */
export const useTouchSized = (): boolean => useMedia('(pointer: coarse), (max-width: 699px)');

/** Whether the panels take turns in one sheet. */
export const useCompact = (): boolean => useMedia('(max-width: 959px)');
