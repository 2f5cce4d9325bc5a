// The work that runs off the page's thread. To add a job, add an entry: `run` takes its name and types from here.
import type { ImageFile, MapImage } from '../../core/base/image';
import type { Progress } from '../../core/base/progress';
import type { StrandExport } from '../../core/document/export/strand-export';
import type { GroomedModel } from '../../core/document/groomed-model';
import type { PoseId } from '../../core/geometry/mesh/mesh';
import type { InputFile } from '../../io/input-file';
import type { Exported, PickedFile } from '../../state/ports/platform';

/** Each job loads its code when it is first needed, so that a worker starts quickly. */
function job<Args extends unknown[], Result>(load: () => Promise<(...args: Args) => Result>) {
  return async (args: Args) => (await load())(...args);
}

/** For a function whose last parameter takes the progress. */
function withProgress<Args extends unknown[], Result>(
  load: () => Promise<(...args: [...Args, Progress]) => Result>,
) {
  return async (args: Args, progress: Progress) => (await load())(...args, progress);
}

async function inputFiles(files: readonly PickedFile[]): Promise<InputFile[]> {
  const { fileFromBlob } = await import('../../io/input-file');
  return files.map(({ path, blob }) => fileFromBlob(path, blob));
}

export const JOBS = {
  async openFiles([files, pose]: [files: readonly PickedFile[], pose?: PoseId], progress: Progress) {
    const { openFiles } = await import('../../pipeline/open-files');
    return openFiles(await inputFiles(files), { progress, pose });
  },
  async openAccessories([files]: [readonly PickedFile[]], progress: Progress) {
    const { openAccessories } = await import('../../pipeline/load-accessory');
    return openAccessories(await inputFiles(files), { progress });
  },
  async readClipFiles([files]: [readonly PickedFile[]]) {
    return (await import('../../pipeline/clip-files')).readClipFiles(await inputFiles(files));
  },
  addClipsToModel: job(async () => (await import('../../pipeline/clip-files')).addClipsToModel),
  keepAddedClips: job(async () => (await import('../../pipeline/clip-files')).keepAddedClips),
  async readMap([image]: [ImageFile]): Promise<MapImage> {
    const { readPng } = await import('../../io/png-read');
    return { ...image, raster: readPng(image.bytes, image.name) };
  },
  readAutosave: job(async () => (await import('../../io/project/read-autosave')).readAutosave),
  writeAsset: job(async () => (await import('../autosave/database')).writeAsset),
  inPose: withProgress(async () => (await import('../../pipeline/model-source')).inPose),
  writeProjectFile: job(async () => (await import('../../io/project/project-file')).writeProjectFile),

  preparePreview: job(async () => (await import('../../core/shells/prepare')).preparePreview),
  prepareAtlas: job(async () => (await import('../../core/shells/atlas')).prepareAtlas),
  prepareStrands: job(async () => (await import('../../core/strands/prepare')).prepareSkin),
  layOutBranch: job(async () => (await import('../../core/strands/root-layout')).layOutBranch),
  countStrands: job(async () => (await import('../../core/strands/count/count-strands')).countStrands),
  countGrooms: job(async () => (await import('../../pipeline/count-grooms')).countGrooms),
  checkFit: job(async () => (await import('../../core/sim/smash/check-fit')).checkFit),
  seatAccessory: job(async () => (await import('../../core/edit/seat-accessory')).seatAccessory),
  fitHat: job(async () => (await import('../../pipeline/fit-hat')).fitHat),
  draftSmash: job(async () => (await import('../../pipeline/preview-smash')).draftSmash),
  exactSmash: withProgress(async () => (await import('../../pipeline/preview-smash')).exactSmash),
  previewTubes: job(async () => (await import('../../pipeline/preview-smash')).previewTubes),
  previewCards: withProgress(async () => (await import('../../pipeline/cards/preview-cards')).previewCards),
  drapeGarments: job(async () => (await import('../../pipeline/simulate/preview-cloth')).drapeGarments),
  simulateCloth: withProgress(
    async () => (await import('../../pipeline/simulate/preview-cloth')).simulateCloth,
  ),

  starterGroom: job(async () => (await import('../../core/edit/presets/starter-groom')).starterGroom),
  findBody: job(async () => (await import('../../pipeline/find-body')).findBody),
  importHair: job(async () => (await import('../../pipeline/import-hair')).importHair),
  makeHairstyle: job(async () => (await import('../../pipeline/make-hairstyle')).makeHairstyle),
  turnIntoGuides: job(async () => (await import('../../core/edit/hair/to-guides')).turnIntoGuides),
  maskAt: job(async () => (await import('../../pipeline/mask-at')).maskAt),
  async readEnvironment([file]: [PickedFile]) {
    return (await import('../../io/read-hdr')).readEnvironment((await inputFiles([file]))[0]);
  },
  async readPicture([{ path, blob }]: [PickedFile]) {
    return (await import('../../io/pictures')).checkPicture(path, new Uint8Array(await blob.arrayBuffer()));
  },
  summariseShape: job(async () => (await import('../../core/edit/refit/summarise-shape')).summariseShape),
  compareShapes: job(async () => (await import('../../core/edit/refit/compare-shapes')).compareShapes),
  refitGroom: job(async () => (await import('../../core/edit/refit/refit-groom')).refitGroom),
  volumesTouchingNothing: job(
    async () => (await import('../../core/edit/refit/touching-nothing')).volumesTouchingNothing,
  ),
  checkMesh: job(async () => (await import('../../core/geometry/mesh/check')).checkMesh),
  checkVolumes: job(async () => (await import('../../core/field/check-volumes')).checkVolumes),
  makeFreshUvs: withProgress(async () => (await import('../../pipeline/fresh-uvs')).makeFreshUvs),
  fixWinding: job(async () => (await import('../../core/geometry/mesh/winding')).fixWinding),

  estimateShip: job(async () => (await import('../../pipeline/estimate/estimate-ship')).estimateShip),
  estimateCards: job(async () => (await import('../../pipeline/estimate/estimate-cards')).estimateCards),
  estimateMaps: job(async () => (await import('./export-maps')).estimateMaps),
  estimateStrands: job(async () => (await import('../../pipeline/estimate/estimate-curves')).estimateStrands),
  estimateShot: job(async () => (await import('../../pipeline/estimate/estimate-curves')).estimateShot),
  async exportStrands(
    [grooms, options, name]: [readonly GroomedModel[], StrandExport, string],
    progress: Progress,
  ): Promise<Exported> {
    const { exportStrands } = await import('../../pipeline/export/export-strands');
    const sink = (await import('../../io/cache/sink')).blobSink();
    const runner = (await import('./export-runner')).runnerFor(grooms);
    const { warnings } = await exportStrands(grooms, options, sink, { progress, runner });
    return { name, blob: sink.blob(), warnings };
  },
  ship: withProgress(async () => (await import('./export-shipment')).exportShipment),
  exportCards: withProgress(async () => (await import('./export-cards')).zipCards),
  exportShot: withProgress(async () => (await import('./export-shot')).exportShot),
  exportProject: withProgress(async () => (await import('./export-maps')).exportMaps),
};

type Signatures = {
  [Name in keyof typeof JOBS]: {
    args: Parameters<(typeof JOBS)[Name]>[0];
    result: Awaited<ReturnType<(typeof JOBS)[Name]>>;
  };
};

declare module '../../state/ports/platform' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface Jobs extends Signatures {}
}
