import { SAMPLES } from '../core/document/samples';
import { unpackSample } from '../io/packed-sample';
import type { PlatformPort } from '../state/ports/platform';
import { Autosave } from './autosave/autosave';
import { droppedFiles, pickFiles } from './pick-files';
import { runJob } from './workers/run-job';
import type * as Writers from './writers';

/** Long enough for a browser that asks where to save before it reads the blob. */
const DOWNLOAD_LIFETIME = 120_000;

function download(fileName: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME);
}

async function fetchBlob(url: URL | string, name: string, signal: AbortSignal): Promise<Blob> {
  const response = await fetch(url, { signal }).catch(() => undefined);
  if (!response?.ok)
    throw new Error(`The sample ${name} could not be loaded. Check the connection and try again.`);
  return response.blob();
}

const jsonBlob = (text: string): Blob => new Blob([text], { type: 'application/json' });

/** Nothing can be saved until `loadWriters` has resolved. */
export function createPlatform(): PlatformPort & { loadWriters(): Promise<void> } {
  let writers: typeof Writers;
  return {
    async loadWriters() {
      writers = await import('./writers');
    },
    run: runJob,
    autosave: new Autosave(runJob, () => writers),
    pickFiles,
    droppedFiles,
    fetchSample: async (path, signal) => ({ path, blob: await fetchBlob(`samples/${path}`, path, signal) }),
    async fetchFirstSample(signal) {
      const blob = await fetchBlob(new URL('./first-sample.json', import.meta.url), SAMPLES[0].mesh, signal);
      return unpackSample(JSON.parse(await blob.text()));
    },
    groomFile: (groom) => jsonBlob(writers.writeGroom(groom)),
    layerFile: (layer) => jsonBlob(writers.writeLayer(layer)),
    download,
  };
}
