/** localStorage, for preferences only: where it is blocked or full they are simply not remembered. */
export const safeStorage: Pick<Storage, 'getItem' | 'setItem'> = {
  getItem(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  setItem(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
      // Autosave reports storage that is full.
    }
  },
};
