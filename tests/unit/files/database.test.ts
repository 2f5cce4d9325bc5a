import { expect, test } from 'vitest';
import { writeSave } from '../../../src/platform/autosave/database';

test('a write fails with its transaction, though the browser answers none of its requests', async () => {
  const error = new DOMException('Full.', 'QuotaExceededError');
  const unanswered = () => new Promise(() => {});
  const transaction = () => ({
    error,
    done: Promise.reject(new DOMException('Aborted.', 'AbortError')),
    objectStore: () => ({ put: unanswered, getKey: unanswered }),
    commit() {},
  });
  const save = { record: { id: 'a', version: 2, assets: ['mesh'] }, documents: {} };
  await expect(writeSave({ transaction }, save, new Map([['mesh', {}]]))).rejects.toBe(error);
});
