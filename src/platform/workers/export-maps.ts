import type { ExportOptions } from '../../core/document/export/options';
import { entryOf } from '../../core/base/collections';
import type { Estimate } from '../../core/base/estimate';
import { partOf, type Progress } from '../../core/base/progress';
import type { GroomedModel } from '../../core/document/groomed-model';
import { blobSink } from '../../io/cache/sink';
import { writeZip } from '../../io/write-zip';
import { estimateBake } from '../../pipeline/estimate/estimate-bake';
import { streamProject } from '../../pipeline/export/export-project';
import type { Exported } from '../../state/ports/platform';
import { runnerFor } from './export-runner';

/** The share of the progress bar that the bake takes. */
const BAKING = 0.95;

export const estimateMaps = (grooms: readonly GroomedModel[], options: ExportOptions): Estimate | undefined =>
  estimateBake(grooms, options, runnerFor(grooms).size);

export async function exportMaps(
  grooms: readonly GroomedModel[],
  options: ExportOptions,
  zipName: string,
  progress: Progress,
): Promise<Exported> {
  const runner = runnerFor(grooms);
  const sinks = new Map<string, ReturnType<typeof blobSink>>();
  const warnings = await streamProject(grooms, options, (path) => entryOf(sinks, path, blobSink), {
    runner,
    progress: partOf(progress, 0, BAKING),
  });
  const files = [...sinks].map(([path, sink]) => ({ path, bytes: sink.blob() }));
  if (files.length === 1 && !options.documents) {
    const [{ path, bytes }] = files;
    return { name: path.slice(path.lastIndexOf('/') + 1), blob: bytes, warnings };
  }
  const blob = await writeZip(files, (share) => progress(BAKING + share * (1 - BAKING), 'Packing'));
  return { name: zipName, blob, warnings };
}
