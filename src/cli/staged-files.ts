import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { entryOf } from '../core/base/collections';
import { InputError } from '../core/base/input-error';
import type { ExportFile } from '../core/document/export/options';
import type { ByteSink, Spool } from '../io/cache/sink';
import { checkFolder, isDiskError, nearestExisting, unwritable } from './disk-output';
import { clearDeadDrafts, makeDraft, type Draft } from './drafts';
import { uninterrupted } from './supervisor/link';

/** How much a file holds in memory before it goes to disk. Most spools never get that far. */
const HELD_BYTES = 1 << 20;

function writeAll(descriptor: number, bytes: Uint8Array, position: number): void {
  for (let done = 0; done < bytes.length;)
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
}

/** It is open only while it is written to, because a shot may have thousands of them. */
class DiskFile {
  size = 0;
  private held: Uint8Array[] = [];
  private stored = 0;

  /** It is in `unstored` while it holds anything in memory. */
  constructor(
    readonly path: string,
    private readonly unstored?: Set<DiskFile>,
  ) {}

  write(bytes: Uint8Array): void {
    this.held.push(bytes);
    this.unstored?.add(this);
    this.size += bytes.length;
    if (this.size - this.stored >= HELD_BYTES) this.flush();
  }

  flush(start?: Uint8Array): void {
    this.unstored?.delete(this);
    const descriptor = openSync(this.path, this.stored > 0 ? 'r+' : 'w');
    try {
      for (const bytes of this.held.splice(0)) {
        writeAll(descriptor, bytes, this.stored);
        this.stored += bytes.length;
      }
      if (start) writeAll(descriptor, start, 0);
    } finally {
      closeSync(descriptor);
    }
  }

  moveInto(target: DiskFile): void {
    if (this.stored > 0) {
      const descriptor = openSync(this.path, 'r');
      try {
        const chunk = new Uint8Array(HELD_BYTES);
        for (let at = 0; at < this.stored;) {
          const length = readSync(descriptor, chunk, 0, Math.min(HELD_BYTES, this.stored - at), at);
          if (length === 0) throw new InputError(`${this.path}: something cut this working file short.`);
          target.write(chunk.subarray(0, length));
          target.flush();
          at += length;
        }
      } finally {
        closeSync(descriptor);
      }
      rmSync(this.path);
    }
    for (const bytes of this.held.splice(0)) target.write(bytes);
    this.size = this.stored = 0;
  }
}

export function checkOutputFile(path: string): void {
  checkFolder(dirname(path));
  if (existsSync(path) && statSync(path).isDirectory())
    throw new InputError(`${path}: a folder is in the way of this file.`);
}

/**
 * Streams any number of files to a draft in `folder`, and moves them into place once every one is whole. A failure or a
 * signal leaves nothing.
 */
export async function writeStaged<Result>(
  folder: string,
  work: (open: (path: string) => ByteSink) => Result | Promise<Result>,
): Promise<Result> {
  const files = new Map<string, DiskFile>();
  /** By device, since a file cannot be moved from one to another, and a subfolder may be a link. */
  const drafts = new Map<number, Draft>();
  const unstored = new Set<DiskFile>();
  let [serial, latest] = [0, folder];

  function draftIn(place: string): Draft {
    return entryOf(drafts, statSync(nearestExisting(place)).dev, () => {
      clearDeadDrafts(place);
      return makeDraft(place);
    });
  }

  function open(path: string): ByteSink {
    // What the earlier files still hold would otherwise add up, over many frames or tiles.
    for (const file of unstored) file.flush();
    checkOutputFile((latest = path));
    // The first draft is in the folder itself, where the next run looks.
    draftIn(folder);
    const draft = draftIn(dirname(path));
    const freshPath = (): string => join(draft.path, String(serial++));
    const file = new DiskFile(freshPath(), unstored);
    files.set(path, file);
    const spool = (): Spool => {
      const aside = new DiskFile(freshPath());
      return Object.assign(aside, { drain: () => aside.moveInto(file) });
    };
    return Object.assign(file, { spool, overwriteStart: (bytes: Uint8Array) => file.flush(bytes) });
  }

  try {
    const result = await work(open);
    for (const file of files.values()) file.flush();
    uninterrupted(() => {
      for (const place of new Set([...files.keys()].map(dirname))) mkdirSync(place, { recursive: true });
      for (const [path, file] of files) renameSync(file.path, (latest = path));
    });
    return result;
  } catch (error) {
    throw isDiskError(error) ? unwritable(latest, error) : error;
  } finally {
    for (const draft of [...drafts.values()].reverse()) draft.remove();
  }
}

/** Writes all of the files or none. */
export const writeFolder = (folder: string, files: readonly ExportFile[]): Promise<void> =>
  writeStaged(folder, (open) => files.forEach(({ path, bytes }) => open(join(folder, path)).write(bytes)));
