import { writeGroom, writeLayer } from '../io/groom/write-groom';
import type { PickedFile, PlatformPort } from '../state/ports/platform';
import { Autosave } from './autosave/autosave';
import { droppedFiles, pickFiles } from './pick-files';
import { runJob } from './workers/run-job';

/** Long enough for a browser that asks where to save before it reads the blob. */
const DOWNLOAD_LIFETIME = 120_000;

function download(fileName: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME);
}

async function fetchSample(path: string, signal: AbortSignal): Promise<PickedFile> {
  const response = await fetch(`samples/${path}`, { signal }).catch(() => undefined);
  if (!response?.ok)
    throw new Error(`The sample ${path} could not be loaded. Check the connection and try again.`);
  return { path, blob: await response.blob() };
}

const jsonBlob = (text: string): Blob => new Blob([text], { type: 'application/json' });

export function createPlatform(): PlatformPort {
  return {
    run: runJob,
    autosave: new Autosave(runJob),
    pickFiles,
    droppedFiles,
    fetchSample,
    groomFile: (groom) => jsonBlob(writeGroom(groom)),
    layerFile: (layer) => jsonBlob(writeLayer(layer)),
    download,
  };
}
