import type { Page } from '@playwright/test';

/** Puts stores, written as JSON, into the page's autosave database. `{ typedArray, numbers }` stands for a typed array. */
export function writeStores(page: Page, json: string) {
  return page.evaluate(async (json) => {
    const types = { Uint8Array, Uint32Array, Float32Array, Float64Array };
    const stores: Record<string, object> = JSON.parse(json, (_, value) =>
      value?.typedArray ? new types[value.typedArray as keyof typeof types](value.numbers) : value,
    );
    const request = indexedDB.open('pelage');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction(Object.keys(stores), 'readwrite');
    for (const [store, entries] of Object.entries(stores))
      for (const [key, value] of Object.entries(entries)) transaction.objectStore(store).put(value, key);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    request.result.close();
  }, json);
}

export function readKeys(page: Page, store: 'records' | 'assets') {
  return page.evaluate(async (store) => {
    const request = indexedDB.open('pelage');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const keys = request.result.transaction(store).objectStore(store).getAllKeys();
    await new Promise((resolve) => (keys.onsuccess = resolve));
    request.result.close();
    return keys.result as string[];
  }, store);
}
