// The app's state without a browser: jobs run on this thread, and downloads are kept.
import { readFileSync } from 'node:fs';
import { SAMPLES } from '../../../src/core/document/samples';
import { writeGroom, writeLayer } from '../../../src/io/groom/write-groom';
import { unpackSample } from '../../../src/io/packed-sample';
import { JOBS } from '../../../src/platform/workers/jobs';
import { useActivity } from '../../../src/state/activity';
import { useDocument } from '../../../src/state/document';
import { openFiles } from '../../../src/state/files/open';
import { openSample } from '../../../src/state/files/samples';
import type { PickedFile, PlatformPort, RunJob } from '../../../src/state/ports/platform';

export const file = (path: string, content: string | Uint8Array): PickedFile => ({
  path,
  blob: new Blob([content as string]),
});
export const sampleFile = (name: string) => file(name, readFileSync(`public/samples/${name}`));
export const cube = (name: string, scale = 1, height = scale) =>
  file(
    name,
    readFileSync('public/samples/cube.obj', 'utf8').replace(/^v .*/gm, (line) =>
      line.replace(/ (\S+) (\S+) (\S+)/, (_, x, y, z) => ` ${x * scale} ${y * height} ${z * scale}`),
    ),
  );

export const downloads: PickedFile[] = [];
export const platform = {
  run: ((name, args) => JOBS[name](args as never, () => {})) as RunJob,
  fetchSample: async (name: string) => sampleFile(name),
  fetchFirstSample: async () =>
    unpackSample(JSON.parse(readFileSync('src/platform/first-sample.json', 'utf8'))),
  groomFile: (groom) => new Blob([writeGroom(groom)]),
  layerFile: (layer) => new Blob([writeLayer(layer)]),
  download: (path, blob) => void downloads.push({ path, blob }),
} as PlatformPort;

export const open = (...files: PickedFile[]) => openFiles(platform, files);
export const showSample = (id: string) =>
  openSample(
    platform,
    SAMPLES.find((sample) => sample.id === id)!,
  );
export const project = () => useDocument.getState().project!;
export const messages = () =>
  useActivity
    .getState()
    .notices.map(({ message }) => message)
    .join('\n');
