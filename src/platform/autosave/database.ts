import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { StoredAsset } from '../../io/project/store-project';
import { assetKeys, isRecord, type Save, type SaveRecord } from './record';

/** What is read is `unknown`: it may be damaged, or come from a later version. */
interface Schema extends DBSchema {
  records: { key: string; value: unknown };
  /** The project's documents, under their record's id, and apart from it so that a list need not read them. */
  grooms: { key: string; value: unknown };
  assets: { key: string; value: unknown };
}

export type Database = IDBPDatabase<Schema>;

const STORES = ['records', 'grooms', 'assets'] as const;

/** `closed` is called when the connection is lost, as it is when site data is cleared. */
export async function openDatabase(closed: () => void): Promise<Database> {
  const database: Database = await openDB<Schema>('pelage', 1, {
    upgrade: (fresh) => STORES.forEach((store) => fresh.createObjectStore(store)),
    blocking() {
      database.close();
      closed();
    },
    terminated: closed,
  });
  return database;
}

/** Writes all or nothing, and gives the keys of any assets that the record needs and the database lacks. */
export async function writeSave(
  database: Database,
  { record, documents }: Save,
  assets: ReadonlyMap<string, StoredAsset>,
): Promise<string[]> {
  const transaction = database.transaction(STORES, 'readwrite');
  const store = transaction.objectStore('assets');
  const keys = assetKeys(record);
  const requests: Promise<unknown>[] = [transaction.done];
  try {
    for (const [key, asset] of assets) requests.push(store.put(asset, key));
    requests.push(transaction.objectStore('grooms').put(documents, record.id));
    requests.push(transaction.objectStore('records').put(record, record.id));
  } catch (error) {
    void Promise.allSettled(requests);
    transaction.abort();
    throw error;
  }
  const found = Promise.all(keys.map((key) => store.getKey(key)));
  // Committing now lets the write finish even if the page is gone before it hears back.
  transaction.commit();
  // When a committed transaction fails, Chrome may never answer its requests, so only the whole is waited for.
  void Promise.allSettled([...requests, found]);
  await transaction.done.catch((error: unknown) => {
    throw transaction.error ?? error;
  });
  const present = await found;
  return keys.filter((key) => !present.includes(key));
}

/** For a worker: writing a large model holds up its thread for a second. */
export async function writeAsset(key: string, asset: StoredAsset): Promise<void> {
  const database = await openDatabase(() => undefined);
  await database.put('assets', asset, key).finally(() => database.close());
}

/** Removes the chosen records, and the assets that nothing needs any more. What it cannot read, it leaves. */
export async function removeRecords(
  database: Database,
  choose: (records: SaveRecord[]) => SaveRecord[],
): Promise<void> {
  const transaction = database.transaction(STORES, 'readwrite');
  const [records, grooms, assets] = STORES.map((name) => transaction.objectStore(name));
  const sweep = async (): Promise<void> => {
    const [all, keys] = await Promise.all([records.getAll(), assets.getAllKeys()]);
    const doomed = choose(all.filter(isRecord));
    // A search of the text also finds the assets of records whose shape is unknown.
    const remaining = JSON.stringify(all.filter((record) => !doomed.includes(record as SaveRecord)));
    await Promise.all([
      ...doomed.flatMap(({ id }) => [records.delete(id), grooms.delete(id)]),
      ...keys.filter((key) => !remaining.includes(key)).map((key) => assets.delete(key)),
    ]);
  };
  await Promise.all([sweep(), transaction.done]);
}
