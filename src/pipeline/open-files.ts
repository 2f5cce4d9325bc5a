import { ATTRIBUTE_IDS } from '../core/document/attributes';
import type { BaseMap, Groom } from '../core/document/groom';
import { FIRST_GROOM_NAME, type Model, type Project } from '../core/document/project';
import type { LayerFile } from '../core/edit/layer-file';
import type { MapImage, ImageFile } from '../core/base/image';
import { InputError, isInputError } from '../core/base/input-error';
import { baseName, extensionOf, foldName, stemOf } from '../core/base/formats';
import type { Mesh } from '../core/geometry/mesh/mesh';
import { isDataTexture, withReliefMap, withTextures } from '../core/geometry/mesh/textures';
import type { CurveFile } from '../io/curves/curve-list';
import { readGroomOrLayer } from '../io/groom/read-groom';
import { readBytes, readHead, type FindFile, type InputFile } from '../io/input-file';
import type { ReadContext } from '../io/model';
import { checkPicture } from '../io/pictures';
import { decodeBytes } from '../io/text';
import type { ClipFile } from './clip-files';
import { findAmong } from './find-among';
import { openModel } from './model-source';
import { ClipsOnlyError } from './read-model';
import {
  describeUnopened,
  isModel,
  listModels,
  listNames,
  MODEL_ADVICE,
  pictureAdvice,
  sortFiles,
  type ModelFormat,
  type SortedFile,
} from './sort-files';

const SHOWCASE = /preview|thumb|render|screenshot/i;
/** A larger file that comes with a model is taken for another model, and is not read. */
const LARGEST_CLIP_FILE = 50e6;

// Readers that a model and a groom do not need are fetched only when a file calls for them.
const readClipFile = async (...args: [InputFile, ModelFormat, FindFile]): Promise<ClipFile> =>
  (await import('./clip-files')).readClipFile(...args);

export interface Opened {
  project?: Project;
  model?: Model;
  /** Whether the model is the copy that an export holds. */
  isCopy?: boolean;
  grooms: { name: string; groom: Groom }[];
  layers: LayerFile[];
  /** Hair, for the model that came with it or else the one that is open. */
  curves: CurveFile[];
  /** For the model that came with them, or else the one that is open. */
  clipFiles: ClipFile[];
  /** PNG maps: those that the grooms name, and those in `baseMaps`. */
  images: MapImage[];
  /** Loose PNGs that are named after an attribute, to add to the groom. */
  baseMaps: BaseMap[];
  /** Pictures that came without a model, for the one that is open. */
  textures: ImageFile[];
  /** The name of a picture that the model did not ask for, and now wears. */
  looseTexture?: string;
  warnings: string[];
}

type OpenOptions = Partial<Pick<ReadContext, 'progress' | 'pose'>>;

function unlessClips(error: unknown): undefined {
  if (!(error instanceof ClipsOnlyError)) throw error;
}

function unlessBadInput(error: unknown): undefined {
  if (!isInputError(error)) throw error;
}

/** Reads the file as hair if that is what it holds. */
async function takeAsCurves({ file, kind }: SortedFile, opened: Opened): Promise<boolean> {
  if (kind !== 'curves' && kind !== 'obj') return false;
  const { holdsOnlyLines, readCurves } = await import('../io/curves/read-curves');
  const isHair = kind === 'curves' || (await holdsOnlyLines(file).catch(unlessBadInput));
  if (isHair) opened.curves.push(await readCurves(file));
  return Boolean(isHair);
}

/** Opens the first model or project, and reads the files that hold only clips. Gives the files that were used. */
async function openModelOrProject(
  files: readonly SortedFile[],
  opened: Opened,
  { progress = () => {}, pose }: OpenOptions,
): Promise<InputFile[]> {
  const warn = (message: string): void => void opened.warnings.push(message);
  const beside = files.map((entry) => entry.file);
  const used: InputFile[] = [];
  const unopened: SortedFile[] = [];
  let first = '';
  for (const entry of listModels(files)) {
    const { file, kind } = entry;
    const findFile = findAmong(beside, file.path);
    if (!opened.model && !opened.project) {
      first = file.path;
      if (isModel(kind)) {
        // A model is far more likely than hair, and is read only once this way.
        const read = await openModel(file, kind, { findFile, progress, pose, warn }).catch(
          async (error: unknown) =>
            isInputError(error) && (await takeAsCurves(entry, opened)) ? null : unlessClips(error),
        );
        opened.model = read?.model;
        used.push(...(read?.used ?? [file]));
        if (read === undefined) opened.clipFiles.push(await readClipFile(file, kind, findFile));
      } else {
        progress(0, 'Reading the project');
        opened.project = await (
          await import('../io/project/project-file')
        ).readProjectFile(await readBytes(file), file.path);
        used.push(file);
      }
      continue;
    }
    const mayBeClips = (kind === 'fbx' || kind === 'gltf') && file.size <= LARGEST_CLIP_FILE;
    const clips = mayBeClips && (await readClipFile(file, kind, findFile).catch(unlessBadInput));
    if (clips && !clips.hasFaces) opened.clipFiles.push(clips);
    else if (!(await takeAsCurves(entry, opened))) unopened.push(entry);
  }
  if (unopened.length > 0) warn(describeUnopened(first, unopened));
  return used;
}

/** Folders and zips hold other JSON too, such as the manifest of an export. */
async function isMeantAsGroom({ file, chosen }: SortedFile, alone: boolean): Promise<boolean> {
  if (alone || (chosen && baseName(file.path) !== 'manifest.json')) return true;
  const head = decodeBytes(await readHead(file));
  return /pelage-(groom|layer)/.test(head) && !head.includes('"$defs"') && !head.includes('"properties"');
}

/** An export keeps each of several grooms as groom.json, in a folder of its name. */
function nameAfterFile(path: string): string {
  const [name, folder = ''] = path.split('/').reverse();
  if (name !== 'groom.json') return name.replace(/(\.groom)?\.json$/i, '').trim() || FIRST_GROOM_NAME;
  return (extensionOf(folder) !== '.zip' && folder.trim()) || FIRST_GROOM_NAME;
}

async function openGrooms(files: readonly SortedFile[], opened: Opened): Promise<void> {
  for (const entry of files) {
    if (entry.kind !== 'json' || !(await isMeantAsGroom(entry, files.length === 1 && entry.chosen))) continue;
    const { path } = entry.file;
    const content = readGroomOrLayer(await readBytes(entry.file), path);
    if (content.kind === 'layer') opened.layers.push(content.layer);
    else opened.grooms.push({ name: nameAfterFile(path), groom: content.groom });
  }
}

function attributeNamed(path: string): BaseMap['attribute'] | 'direction' | undefined {
  const name = foldName(stemOf(path))
    .replace(/[\s_-]/g, '')
    .replace('colour', 'color');
  return extensionOf(path) === '.png' ? ATTRIBUTE_IDS.find((id) => id.toLowerCase() === name) : undefined;
}

async function openPictures(
  pictures: readonly SortedFile[],
  isExport: boolean,
  opened: Opened,
): Promise<void> {
  const wanted = new Map(
    opened.grooms.flatMap(({ groom }) => groom.baseMaps).map(({ image }) => [foldName(image), image]),
  );
  const loose: SortedFile[] = [];
  for (const entry of pictures) {
    const { path } = entry.file;
    const [asked, attribute] = [wanted.get(foldName(baseName(path))), attributeNamed(path)];
    // The maps of an export are what its groom bakes to. Using them as well would apply the groom twice.
    if (isExport && !(asked && (entry.chosen || /(^|\/)imported\/[^/]*$/.test(path)))) continue;
    if (!asked && !attribute) loose.push(entry);
    else if (!asked && attribute === 'direction')
      opened.warnings.push(`${path}: a direction map cannot be imported. Comb the fur instead.`);
    else {
      const name = asked ?? baseName(path);
      const bytes = await readBytes(entry.file);
      opened.images = opened.images.filter((image) => image.name !== name);
      opened.images.push({ name, bytes, raster: (await import('../io/png-read')).readPng(bytes, path) });
      if (!asked && attribute && attribute !== 'direction')
        opened.baseMaps = [
          ...opened.baseMaps.filter((map) => map.attribute !== attribute),
          { attribute, image: name },
        ];
    }
  }

  const { model } = opened;
  let mesh = model?.mesh;
  // A folder's other pictures are renders and data maps when the model has brought its own textures.
  const isTextured = mesh?.materials.some(({ texture }) => texture) ?? false;
  const textures: ImageFile[] = [];
  for (const { file, chosen } of loose) {
    if (!chosen && (isTextured || isDataTexture(file.path) || SHOWCASE.test(baseName(file.path)))) continue;
    const picture = checkPicture(file.path, await readBytes(file));
    const shaded = mesh && withReliefMap(mesh, picture);
    if (shaded) mesh = shaded;
    else if (!mesh || !isDataTexture(file.path)) textures.push(picture);
    else opened.warnings.push(`${file.path} was left out: its name says that it is not a colour texture.`);
  }
  if (mesh?.uvSource === 'file') opened.looseTexture = textures.at(0)?.name;
  if (!model || !mesh) opened.textures = textures;
  else
    opened.model = {
      ...model,
      mesh: textures.length > 0 ? applyTextures(mesh, textures, isTextured, opened.warnings) : mesh,
    };
}

/** Gives loose pictures to the materials that have no texture. */
function applyTextures(
  mesh: Mesh,
  textures: readonly ImageFile[],
  isTextured: boolean,
  warnings: string[],
): Mesh {
  if (mesh.uvSource === 'unwrapped' && !mesh.textureUvs) {
    warnings.push(
      `${textures[0].name} was left out: ${mesh.name} has no UVs of its own for a texture to follow.`,
    );
    return mesh;
  }
  const dressed = withTextures(mesh, textures).materials;
  const tookAll = isTextured && dressed.every(({ texture }) => texture === dressed[0].texture);
  return tookAll
    ? mesh
    : { ...mesh, materials: mesh.materials.map((old, i) => (old.texture ? old : dressed[i])) };
}

function refuseNothing(files: readonly InputFile[], sorted: readonly SortedFile[]): never {
  const companion = sorted.find(({ kind }) => kind === 'companion');
  if (companion)
    throw new InputError(`${companion.file.path}: this file belongs to a model. Open the two together.`);
  const advice = sorted.map(({ file }) => pictureAdvice(file));
  if (advice[0] && advice.every(Boolean)) throw new InputError(advice[0]);
  const place =
    files.length > 1 ? `${files[0].path} and the files with it` : (files[0]?.path ?? 'The folder');
  throw new InputError(
    `${place}: there is no model, groom, project or picture here that Pelage reads. ${MODEL_ADVICE}`,
  );
}

/**
 * Reads any mix of models, their materials and textures, maps, grooms, layers, projects and zips.
 * It throws if any file that it needs is bad, so the caller changes nothing until all is well.
 */
export async function openFiles(files: readonly InputFile[], options: OpenOptions = {}): Promise<Opened> {
  const opened: Opened = {
    grooms: [],
    layers: [],
    curves: [],
    clipFiles: [],
    images: [],
    baseMaps: [],
    textures: [],
    warnings: [],
  };
  const sorted = await sortFiles(files);
  // Grooms are small, so a mistake in one shows before a large model is read.
  await openGrooms(sorted, opened);
  const isExport =
    opened.grooms.length > 0 && sorted.some(({ file }) => baseName(file.path) === 'manifest.json');
  // The other models in an export, such as its shells and hair tips, are not the one that was groomed.
  const isResult = ({ file, kind, chosen }: SortedFile): boolean =>
    isExport && isModel(kind) && !chosen && !file.path.endsWith('.unwrapped.obj');
  const used = await openModelOrProject(
    sorted.filter((entry) => !isResult(entry)),
    opened,
    options,
  );
  // Curves in a folder that also holds a groom were exported from it.
  for (const entry of sorted)
    if (entry.kind === 'curves' && (entry.chosen || opened.grooms.length === 0))
      await takeAsCurves(entry, opened);
  opened.isCopy = isExport && !sorted.some(({ file, chosen }) => chosen && used.includes(file));
  const unused = sorted.filter(({ file }) => !used.includes(file));
  await openPictures(
    unused.filter(({ kind }) => kind === 'picture'),
    isExport,
    opened,
  );

  const count = opened.grooms.length + opened.layers.length + opened.images.length + opened.textures.length;
  if (!opened.model && !opened.project && count + opened.clipFiles.length + opened.curves.length === 0) {
    if (opened.warnings.length > 0) throw new InputError(opened.warnings[0]);
    refuseNothing(files, sorted);
  }
  const others = unused.filter(({ kind, chosen }) => chosen && kind === 'other');
  const unread = others.filter(({ file }) => !pictureAdvice(file));
  opened.warnings.push(...others.flatMap(({ file }) => pictureAdvice(file) ?? []));
  if (unread.length > 0)
    opened.warnings.push(`${listNames(unread)} left out: Pelage does not read that kind of file.`);
  return opened;
}
