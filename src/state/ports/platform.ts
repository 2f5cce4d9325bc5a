import type { Model, Project } from '../../core/document/project';
import type { Groom } from '../../core/document/groom';
import type { LayerFile } from '../../core/edit/layer-file';
import type { TaskContext } from '../activity';

/** A file that the artist chose or dropped. Its path is relative to the drop. */
export interface PickedFile {
  readonly path: string;
  readonly blob: Blob;
}

export type OpenedFiles = Jobs['openFiles']['result'];

export interface Exported {
  readonly name: string;
  readonly blob: Blob;
  readonly warnings: readonly string[];
}

/** The `args` and `result` of each job. State cannot import platform/workers/jobs, so that file fills this in. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Jobs {}

/** Aborting the signal stops the worker. */
export type RunJob = <Name extends keyof Jobs>(
  name: Name,
  args: Jobs[Name]['args'],
  task?: Partial<TaskContext>,
) => Promise<Jobs[Name]['result']>;

export interface SavedVersion {
  readonly id: string;
  readonly line: string;
  readonly savedAt: number;
  /** The mesh's file name. */
  readonly name: string;
  readonly volumes: number;
  readonly grooms: number;
  readonly openIn: 'this tab' | 'another tab' | null;
}

export interface AutosavePort {
  /** This tab's work after a reload, otherwise the latest. `problem` tells of newer work that would not open. */
  resume(task: TaskContext): Promise<{ readonly project?: Project; readonly problem?: string }>;
  /** Says that the page has outlived `resume`. Otherwise the next start passes over that autosave. */
  restored(): void;
  /** Starts writing before it returns. Rejects with a message that is fit to show. */
  save(project: Project): Promise<void>;
  /** For a page that is closing: leaves the groom where the next start will find it, without waiting. */
  rescue(project: Project): void;
  /** Newest first, without untouched samples. */
  list(): Promise<SavedVersion[]>;
  load(id: string, task: TaskContext): Promise<Project>;
  /** The groom files of a version, whether or not they can be read. */
  groomTexts(id: string): Promise<string[]>;
  remove(ids: readonly string[]): Promise<void>;
}

/** What state and the interface may ask of the browser. */
export interface PlatformPort {
  readonly run: RunJob;
  readonly autosave: AutosavePort;
  /** Gives nothing if the artist cancels. */
  pickFiles(options: {
    readonly accept?: string;
    readonly multiple?: boolean;
    readonly folder?: boolean;
  }): Promise<PickedFile[]>;
  /** Must be called during the drop event. It looks inside folders. */
  droppedFiles(transfer: DataTransfer): Promise<PickedFile[]>;
  fetchSample(fileName: string, signal: AbortSignal): Promise<PickedFile>;
  /** The opening screen's, which comes already read, and knows its shape. */
  fetchFirstSample(signal: AbortSignal): Promise<{ readonly model: Model; readonly groom: Groom }>;
  groomFile(groom: Groom): Blob;
  layerFile(layer: LayerFile): Blob;
  download(fileName: string, blob: Blob): void;
}
