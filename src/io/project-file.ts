import { zipSync, type Zippable } from 'fflate';
import { z } from 'zod';
import { InputError } from '../core/input-error';
import { baseName, MESH_LIMITS } from '../core/mesh/formats';
import type { CornerData, ImageFile, Mesh } from '../core/mesh/mesh';
import { findFlaw } from '../core/mesh/validate';
import type { Project } from '../core/project';
import { RIG_ARRAY_NAMES, RIG_ARRAYS, type Rig, type RigTables } from '../core/rig/rig';
import { parseJson } from './groom/json';
import { readGroom } from './groom/read-groom';
import { writeGroom } from './groom/write-groom';
import { readBytes } from './input-file';
import { sniffPicture } from './pictures';
import { readPng } from './png-read';
import { readZip } from './read-zip';
import { rigTables } from './rig-schema';
import { decodeText } from './text';

const FORMAT = 'pelage-project';
const VERSION = 1;
const [MANIFEST, GROOM] = ['project.json', 'groom.json'];
/** A fixed date makes equal projects give equal files. */
const STAMP = new Date(2000, 0, 1);

const header = z.object({ format: z.literal(FORMAT), version: z.int().positive() });
const picture = z.strictObject({ name: z.string(), file: z.string() });
const manifest = z.strictObject({
  ...header.shape,
  mesh: z.strictObject({
    name: z.string(),
    uvSource: z.enum(['file', 'unwrapped']),
    parts: z.array(z.strictObject({ names: z.array(z.string()), material: z.int().nonnegative() })),
    materials: z.array(
      z.strictObject({
        name: z.string(),
        color: z.tuple([z.number(), z.number(), z.number()]).readonly().optional(),
        texture: picture.optional(),
      }),
    ),
  }),
  rig: rigTables.optional(),
  images: z.array(picture),
});

type Picture = z.infer<typeof picture>;

/** A whole project as one zip. The mesh is stored as its own arrays, so nothing of it is lost. */
export function writeProjectFile({ groom, mesh, images }: Project): Uint8Array {
  const files: Zippable = {};
  const addArray = (name: string, array?: ArrayBufferView): void => {
    if (array)
      files[`mesh/${name}`] = [
        new Uint8Array(array.buffer, array.byteOffset, array.byteLength),
        { level: 1 },
      ];
  };
  const addCornerData = (name: string, data?: CornerData): void => {
    addArray(`${name}.f32`, data?.values);
    addArray(`${name}-index.u32`, data?.index);
  };
  addArray('positions.f64', mesh.positions);
  addArray('triangles.u32', mesh.triangles);
  addArray('polygon-of.u32', mesh.polygonOf);
  addArray('part-of.u32', mesh.partOf);
  addArray('colors.f32', mesh.colors);
  addCornerData('uvs', mesh.uvs);
  addCornerData('texture-uvs', mesh.textureUvs);
  addCornerData('normals', mesh.normals);
  const { rig } = mesh;
  for (const name of RIG_ARRAY_NAMES) addArray(`rig/${name}`, rig?.[name]);

  // Pictures are numbered, so that no name from a user becomes a path.
  const paths = new Map<Uint8Array, string>();
  const addPicture = ({ name, bytes }: ImageFile): Picture => {
    const file = paths.get(bytes) ?? `pictures/${paths.size + 1}${sniffPicture(bytes) ?? ''}`;
    paths.set(bytes, file);
    files[file] = [bytes, { level: 0 }];
    return { name, file };
  };
  const description = {
    format: FORMAT,
    version: VERSION,
    mesh: {
      name: mesh.name,
      uvSource: mesh.uvSource,
      parts: mesh.parts.map(({ names, material }) => ({ names, material })),
      materials: mesh.materials.map(({ name, color, texture }) => ({
        name,
        color,
        texture: texture && addPicture(texture),
      })),
    },
    rig: rig && { joints: rig.joints, morphs: rig.morphs, clips: rig.clips },
    images: images.map(addPicture),
  };
  const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
  const documents = {
    [MANIFEST]: encode(`${JSON.stringify(description, null, 2)}\n`),
    [GROOM]: encode(writeGroom(groom)),
  };
  return zipSync({ ...documents, ...files }, { mtime: STAMP });
}

function readManifest(bytes: Uint8Array, path: string): z.infer<typeof manifest> {
  const json = parseJson(decodeText(bytes, path), path);
  const version = header.safeParse(json).data?.version ?? VERSION;
  if (version > VERSION)
    throw new InputError(
      `${path}: "version" is ${version}, and this Pelage reads up to ${VERSION}. Update Pelage to open it.`,
    );
  const { data, error } = manifest.safeParse(json);
  if (data) return data;
  const [issue] = error.issues;
  throw new InputError(`${path}, at "${issue.path.join('.')}": ${issue.message}.`);
}

/** Reads a project, and checks all of it before returning any. */
export async function readProjectFile(bytes: Uint8Array, fileName: string): Promise<Project> {
  const entries = new Map(
    readZip(bytes, fileName).map((file) => [file.path.slice(fileName.length + 1), file]),
  );
  const loaded = new Map<string, Uint8Array<ArrayBuffer>>();
  async function read(name: string): Promise<Uint8Array<ArrayBuffer>> {
    const entry = entries.get(name);
    if (!entry)
      throw new InputError(`${fileName}: it has no ${name}, so it is damaged or is not a Pelage project.`);
    const content = loaded.get(name) ?? (await readBytes(entry));
    loaded.set(name, content);
    return content;
  }
  async function readArray<T>(
    name: string,
    type: { new (buffer: ArrayBuffer): T; BYTES_PER_ELEMENT: number },
  ): Promise<T> {
    const { buffer } = await read(`mesh/${name}`);
    if (buffer.byteLength % type.BYTES_PER_ELEMENT !== 0)
      throw new InputError(`${fileName}: mesh/${name} is cut short.`);
    return new type(buffer);
  }
  const readCornerData = async (name: string): Promise<CornerData> => ({
    values: await readArray(`${name}.f32`, Float32Array),
    index: await readArray(`${name}-index.u32`, Uint32Array),
  });
  const readPicture = async ({ name, file }: Picture): Promise<ImageFile> => ({
    name,
    bytes: await read(file),
  });

  async function readRig(tables: RigTables): Promise<Rig> {
    const arrays = RIG_ARRAY_NAMES.map(async (name) => [
      name,
      await readArray<ArrayBufferView>(`rig/${name}`, RIG_ARRAYS[name]),
    ]);
    return { ...tables, ...Object.fromEntries(await Promise.all(arrays)) } as Rig;
  }

  const description = readManifest(await read(MANIFEST), `${fileName}/${MANIFEST}`);
  const groom = readGroom(await read(GROOM), `${fileName}/${GROOM}`);
  const materials = [];
  for (const { texture, ...material } of description.mesh.materials.slice(0, MESH_LIMITS.parts))
    materials.push({ ...material, ...(texture && { texture: await readPicture(texture) }) });
  const mesh: Mesh = {
    ...description.mesh,
    name: baseName(description.mesh.name),
    materials,
    positions: await readArray('positions.f64', Float64Array),
    triangles: await readArray('triangles.u32', Uint32Array),
    polygonOf: await readArray('polygon-of.u32', Uint32Array),
    partOf: await readArray('part-of.u32', Uint32Array),
    uvs: await readCornerData('uvs'),
    normals: await readCornerData('normals'),
    ...(entries.has('mesh/texture-uvs.f32') && { textureUvs: await readCornerData('texture-uvs') }),
    ...(entries.has('mesh/colors.f32') && { colors: await readArray('colors.f32', Float32Array) }),
    ...(description.rig && { rig: await readRig(description.rig) }),
  };
  const flaw = findFlaw(mesh);
  if (flaw) throw new InputError(`${fileName}: its mesh is damaged: ${flaw}.`);

  const images = [];
  for (const image of description.images) {
    const file = await readPicture(image);
    images.push({ ...file, raster: readPng(file.bytes, `${fileName}/${image.file}`) });
  }
  return { groom, mesh, images };
}
