import { createHash } from 'node:crypto';
import { createReadStream, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export interface Stamp {
  readonly hash: string;
  readonly bytes: number;
  /** While the disk says this of a file, it need not be read again. */
  readonly seen: string;
}

/** By path, relative to something that moves with the job. */
export type Stamps = Readonly<Record<string, Stamp>>;

const known = new Map<string, Stamp>();

export const keyOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** Gives nothing for a file that cannot be read. */
export async function stampFile(path: string, before?: Stamp): Promise<Stamp | undefined> {
  try {
    const stats = statSync(path, { bigint: true });
    if (!stats.isFile()) return undefined;
    const seen = [stats.size, stats.mtimeNs, stats.ctimeNs, stats.ino].join();
    const same = [before, known.get(path)].find((stamp) => stamp?.seen === seen);
    if (same) return same;
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
    const stamp = { hash: hash.digest('hex'), bytes: Number(stats.size), seen };
    known.set(path, stamp);
    return stamp;
  } catch {
    return undefined;
  }
}

export async function isUnchanged(stamps: Stamps, locate: (name: string) => string): Promise<boolean> {
  for (const [name, stamp] of Object.entries(stamps))
    if ((await stampFile(locate(name), stamp))?.hash !== stamp.hash) return false;
  return true;
}

/** The files in a folder and beneath it, without hidden ones. Nothing if there is no such folder. */
export function listFiles(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .flatMap((entry) =>
      entry.isDirectory()
        ? listFiles(join(folder, entry.name)).map((name) => `${entry.name}/${name}`)
        : entry.name,
    )
    .sort();
}
