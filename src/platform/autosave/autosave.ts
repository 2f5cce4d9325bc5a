import { sumOf } from '../../core/base/collections';
import { newId } from '../../core/document/create';
import { InputError, isInputError } from '../../core/base/input-error';
import type { Project } from '../../core/document/project';
import { newestVersion } from '../../io/migrate/migrate';
import type { StoredProject } from '../../io/project/store-project';
import type { AutosavePort, RunJob, SavedVersion } from '../../state/ports/platform';
import type * as Writers from '../writers';
import { openDatabase, removeRecords, writeSave, type Database } from './database';
import { assetKeys, isRecord, type Save, type SaveRecord } from './record';
import { clearRescue, collectRescues, leaveRescue } from './rescue';
import { markRestoring, neverFinished, unmarkRestoring } from './restoring';
import { beginsVersion, expiredRecords, newestFirst, workOf } from './retention';
import { heldLine, holdLine, isOpenElsewhere, openLines, rememberedLine, rememberLine } from './tabs';

type Task = Parameters<AutosavePort['resume']>[0];

const RESUME_ATTEMPTS = 4;
/** An asset of this many bytes is written by a worker. */
const LARGE_ASSET = 4 * 2 ** 20;

const isReadable = ({ version }: SaveRecord): boolean => version <= newestVersion('autosave');

function explain(error: unknown): Error {
  const full = (error as Error | undefined)?.name === 'QuotaExceededError';
  const message = full
    ? "The browser's storage is full, so your work is not being autosaved. Save a project file, then free some disk space or delete old projects under File."
    : 'The browser is not letting Pelage use its storage, so your work is not being autosaved. Save a project file before you leave.';
  return new Error(message, { cause: error });
}

/** A page writes only to records that it began itself, so no tab can overwrite another's work. */
export class Autosave implements AutosavePort {
  private opening?: Promise<Database>;
  private database?: Database;
  private current?: { readonly record: SaveRecord; readonly begunAt: number };
  /** Assets that are known to be stored, and need not be written with every edit. */
  private stored = new Set<string>();

  constructor(
    private readonly run: RunJob,
    private readonly writers: () => typeof Writers,
  ) {}

  async resume(task: Task): ReturnType<AutosavePort['resume']> {
    let all: unknown[];
    try {
      const database = await this.connect();
      // With storage full they stay where they are, for a later start.
      await collectRescues(database).catch(() => {});
      all = await database.getAll('records');
    } catch (error) {
      throw explain(error);
    }
    const records = all.filter(isRecord).sort(newestFirst);
    const own = records.filter(({ line }) => line === rememberedLine());
    let problem =
      records.length === 0 && all.length > 0 ? 'The autosave is damaged, or from a newer Pelage.' : undefined;
    for (const record of [...new Set([...own, ...records])].slice(0, RESUME_ATTEMPTS)) {
      try {
        if (neverFinished(record.id) && !(await isOpenElsewhere(record.line)))
          throw new InputError(`The page stopped while it was last restoring ${record.name}.`);
        markRestoring(record.id);
        const project = await this.read(record, task);
        holdLine(project.id);
        rememberLine(record.line);
        this.stored = new Set(assetKeys(record));
        return { project, problem };
      } catch (error) {
        unmarkRestoring();
        task.signal.throwIfAborted();
        problem ??= isInputError(error) ? error.message : `The autosave of ${record.name} could not be read.`;
      }
    }
    return { problem };
  }

  readonly restored = unmarkRestoring;

  async save(project: Project): Promise<void> {
    try {
      const save = this.describe(project);
      const begins = this.current?.begunAt === save.record.savedAt;
      const database = this.database ?? (await this.connect());
      const unstored = new Map([...save.assets].filter(([key]) => !this.stored.has(key)));
      for (const [key, asset] of unstored) {
        if (sumOf(Object.values(asset), ({ byteLength }) => byteLength) < LARGE_ASSET) continue;
        // If this fails, the write below tries again, and can say why.
        await this.run('writeAsset', [key, asset]).then(
          () => unstored.delete(key),
          () => undefined,
        );
      }
      const missing = await writeSave(database, save, unstored);
      if (missing.length > 0) await writeSave(database, save, save.assets);
      this.stored = new Set(assetKeys(save.record));
      if (this.current?.record === save.record) clearRescue(save.record.id);
      if (begins) void this.tidy(database);
    } catch (error) {
      throw explain(error);
    }
  }

  rescue(project: Project): void {
    leaveRescue(this.describe(project));
  }

  async list(): Promise<SavedVersion[]> {
    const database = await this.connect();
    const [all, open] = await Promise.all([database.getAll('records'), openLines()]);
    const records = all.filter(isRecord).filter(({ untouched }) => !untouched);
    records.sort(newestFirst);
    return records.map((record) => {
      const { id, line, savedAt, name, volumes, grooms = 1 } = record;
      const isCurrent = name === records.find((other) => other.line === line)?.name;
      const openIn = line === heldLine() ? 'this tab' : open.has(line) ? 'another tab' : null;
      return { id, line: workOf(record), savedAt, name, volumes, grooms, openIn: isCurrent ? openIn : null };
    });
  }

  async load(id: string, task: Task): Promise<Project> {
    const record = await (await this.connect()).get('records', id);
    if (!isRecord(record)) throw new InputError('That autosave is no longer there.');
    const project = await this.read(record, task);
    // What is open now stays recoverable too.
    this.current = undefined;
    return project;
  }

  async groomTexts(id: string): Promise<string[]> {
    const documents = await (await this.connect()).get('grooms', id);
    if (!documents) throw new InputError('That autosave has lost its grooms.');
    // Version 1 kept one groom's text here.
    if (typeof documents === 'string') return [documents];
    const { MANIFEST } = this.writers();
    return Object.entries(documents).flatMap(([path, text]) => (path === MANIFEST ? [] : [String(text)]));
  }

  async remove(ids: readonly string[]): Promise<void> {
    await removeRecords(await this.connect(), (records) => records.filter(({ id }) => ids.includes(id)));
  }

  private async connect(): Promise<Database> {
    const forget = (): void => (this.opening = this.database = undefined);
    try {
      return (this.database = await (this.opening ??= openDatabase(forget)));
    } catch (error) {
      forget();
      throw error;
    }
  }

  /** Decides which record the work goes in. */
  private describe(project: Project): Save & StoredProject {
    const { current } = this;
    const fresh = this.writers().describeProject(project, newId());
    const goesOn = current && !beginsVersion(current.record, current.begunAt, fresh.record);
    const record = goesOn ? { ...fresh.record, id: current.record.id } : fresh.record;
    this.current = { record, begunAt: goesOn ? current.begunAt : record.savedAt };
    holdLine(project.id);
    rememberLine(project.id);
    return { ...fresh, record };
  }

  private async read(record: SaveRecord, task: Task): Promise<Project> {
    const database = await this.connect();
    const assets = new Map<string, unknown>();
    for (const key of assetKeys(record)) assets.set(key, await database.get('assets', key));
    const project = await this.run(
      'readAutosave',
      [record, await database.get('grooms', record.id), assets],
      task,
    );
    const id = (await isOpenElsewhere(record.line)) ? newId() : record.line;
    return { ...project, id, untouched: record.untouched };
  }

  private async tidy(database: Database): Promise<void> {
    try {
      const open = await openLines();
      await removeRecords(database, (records) => expiredRecords(records.filter(isReadable), open));
    } catch {
      // The work is saved, and the next version tidies again.
    }
  }
}
