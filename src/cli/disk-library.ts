import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SmashLibrary } from '../pipeline/smash-library';
import { checkFolder, unwritable } from './write-folder';

/** A folder of entries named by their keys. Any number of processes may share it. */
export function diskLibrary(folder: string): SmashLibrary {
  checkFolder(folder);
  const nameOf = (key: string): string => join(folder, `${key}.smash`);
  return {
    nameOf,
    read(key) {
      try {
        const bytes = readFileSync(nameOf(key));
        return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
      } catch {
        return undefined;
      }
    },
    write(key, bytes) {
      const working = join(folder, `.${key}.${process.pid}.part`);
      try {
        mkdirSync(folder, { recursive: true });
        writeFileSync(working, bytes);
        renameSync(working, nameOf(key));
      } catch (error) {
        rmSync(working, { force: true });
        throw unwritable(nameOf(key), error);
      }
    },
  };
}
