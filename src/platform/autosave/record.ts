import type { StoredProject } from '../../io/project/store-project';

interface Listed {
  readonly name?: string;
  readonly hash?: string;
}

/**
 * The heading of an autosave, which lists and retention go by. Artists' browsers hold these for good, so later
 * versions keep its keys, and a Pelage can list an autosave that is too new for it to open.
 */
export interface SaveRecord {
  readonly version: number;
  readonly id: string;
  /** The project's id, which all the versions of one piece of work share. */
  readonly line: string;
  readonly savedAt: number;
  readonly name: string;
  readonly volumes: number;
  readonly grooms?: number;
  readonly untouched: boolean;
  /** Changes when the model's geometry does. */
  readonly mesh: string;
  readonly assets?: readonly string[];
  readonly accessories?: readonly Listed[];
  readonly images?: readonly Listed[];
}

export interface Save {
  readonly record: SaveRecord;
  readonly documents: StoredProject['documents'] | string;
}

/** The hashes of the assets that a record needs. Version 1 kept them with its mesh, images and accessories. */
export function assetKeys({ assets, mesh, images = [], accessories = [] }: SaveRecord): readonly string[] {
  return assets ?? [mesh, ...[...images, ...accessories].flatMap((entry) => entry?.hash ?? [])];
}

export function isRecord(value: unknown): value is SaveRecord {
  const record = value as Partial<SaveRecord> | null;
  return (
    [record?.id, record?.line, record?.name, record?.mesh].every((field) => typeof field === 'string') &&
    [record?.assets, record?.images, record?.accessories].every((list) => !list || Array.isArray(list)) &&
    [record?.version, record?.savedAt, record?.volumes].every(Number.isFinite)
  );
}
