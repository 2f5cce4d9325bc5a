import type { Matrix4 } from 'three/src/math/Matrix4.js';
import { InputError } from '../../core/input-error';
import { clamp01 } from '../../core/math/scalar';
import { vec3At } from '../../core/math/vec3';
import type { PolygonMesh } from '../../core/mesh/draft';
import type { ImageFile, Material } from '../../core/mesh/mesh';
import { readBytes, type InputFile } from '../input-file';
import { decodeBase64, plainMaterial, quote, type ReadContext } from '../model';
import { textureLoader, type LoadTexture } from '../pictures';
import { placePiece, SceneBuilder } from '../scene';
import { decodeText, hasPrefix, joinBytes } from '../text';
import { parseAsciiFbx } from './ascii';
import { parseBinaryFbx } from './binary';
import { readGeometry } from './geometry';
import { geometricTransform, localTransform } from './transform';
import { childNamed, propertyOf, textOf, type FbxNode } from './tree';

/** The slots that hold a colour texture, in plain, Maya and 3ds Max materials. */
const COLOR_SLOT = /^(Diffuse(Color)?|.*\|(base_?color(_map)?|TEX_color_map|texmap_diffuse))$/i;
const LONGEST_CHAIN = 1000;

interface Link {
  readonly node: FbxNode;
  readonly slot: string;
}

/** The objects of a file, and what is plugged into each. */
interface Graph {
  readonly objects: readonly FbxNode[];
  readonly inputs: ReadonlyMap<FbxNode, Link[]>;
  readonly parents: ReadonlyMap<FbxNode, FbxNode>;
}

/** Binary files write "name\0\x01Class" and text files "Class::name". Before version 7 there is no id before it. */
function nameOf({ values }: FbxNode): string {
  const full = String(values.length > 2 ? values[1] : values[0]);
  return full.includes('\0') ? full.slice(0, full.indexOf('\0')) : full.replace(/^\w*::/, '');
}

function linkObjects(root: FbxNode, path: string): Graph {
  const [objects, connections] = ['Objects', 'Connections'].map((name) => {
    const section = childNamed(root, name);
    if (!section)
      throw new InputError(
        `${path}: it has no "${name}" section, so it is cut short or is not FBX 6 or later.`,
      );
    return section.children;
  });
  const byId = new Map(objects.map((node) => [String(node.values[0]), node]));
  const inputs = new Map<FbxNode, Link[]>(objects.map((node) => [node, []]));
  const parents = new Map<FbxNode, FbxNode>();
  for (const { values } of connections) {
    const [node, target] = [byId.get(String(values[1])), byId.get(String(values[2]))];
    if (!node || !target) continue;
    inputs.get(target)?.push({ node, slot: String(values[3] ?? '') });
    if (values[0] === 'OO' && node.name === 'Model' && target.name === 'Model') parents.set(node, target);
  }
  return { objects, inputs, parents };
}

const inputsOf = (graph: Graph, node: FbxNode, kind: string): FbxNode[] =>
  graph.inputs.get(node)?.flatMap((link) => (link.node.name === kind ? [link.node] : [])) ?? [];

function worldTransform(graph: Graph, model: FbxNode, path: string): Matrix4 {
  const matrix = geometricTransform(model);
  let depth = 0;
  for (let node: FbxNode | undefined = model; node; node = graph.parents.get(node)) {
    if (depth++ > LONGEST_CHAIN)
      throw new InputError(`${path}: ${quote(nameOf(node))} is its own ancestor, so the file is damaged.`);
    matrix.premultiply(localTransform(node));
  }
  return matrix;
}

const pathOf = (node: FbxNode): string =>
  textOf(node, 'RelativeFilename') || textOf(node, 'FileName') || textOf(node, 'Filename');

/** A file that is embedded for several textures has its bytes in only one of them, so they go by path. */
function listEmbedded({ objects }: Graph): Map<string, Uint8Array> {
  const embedded = new Map<string, Uint8Array>();
  for (const video of objects.filter(({ name }) => name === 'Video')) {
    const pieces = childNamed(video, 'Content')?.values.map((value) =>
      typeof value === 'string' ? decodeBase64(value) : value,
    );
    const bytes = joinBytes(pieces?.filter((piece) => piece instanceof Uint8Array) ?? []);
    if (bytes.length > 0) embedded.set(pathOf(video), bytes);
  }
  return embedded;
}

async function readMaterials(
  graph: Graph,
  used: ReadonlySet<FbxNode>,
  loadTexture: LoadTexture,
): Promise<Map<FbxNode, Material>> {
  const embedded = listEmbedded(graph);
  async function readTexture(material: FbxNode): Promise<ImageFile | undefined> {
    const plugged = graph.inputs
      .get(material)
      ?.find(({ slot, node }) => COLOR_SLOT.test(slot) && node.name.endsWith('Texture'))?.node;
    const texture = plugged?.name === 'LayeredTexture' ? inputsOf(graph, plugged, 'Texture').at(0) : plugged;
    if (!texture) return undefined;
    const paths = [...inputsOf(graph, texture, 'Video'), texture].map(pathOf);
    const path = paths.find((each) => embedded.has(each)) ?? paths.findLast(Boolean);
    return path === undefined ? undefined : loadTexture(path || nameOf(texture), embedded.get(path));
  }
  const materials = new Map<FbxNode, Material>();
  for (const node of used) {
    const numbers = (propertyOf(node, 'DiffuseColor') ?? propertyOf(node, 'Diffuse'))?.filter(
      Number.isFinite,
    );
    const color = numbers && numbers.length >= 3 ? vec3At(numbers.map(clamp01), 0) : undefined;
    materials.set(node, plainMaterial(nameOf(node), color, await readTexture(node)));
  }
  return materials;
}

/** Reads the meshes of a binary or text FBX as one, placed by their transforms, with skins as they were bound. */
export async function readFbx(file: InputFile, context: ReadContext): Promise<PolygonMesh> {
  const { path } = file;
  const bytes = await readBytes(file);
  const root = hasPrefix(bytes, 'Kaydara FBX')
    ? parseBinaryFbx(bytes, path)
    : parseAsciiFbx(decodeText(bytes, path), path);
  const graph = linkObjects(root, path);
  const models = graph.objects.flatMap((model) => {
    // Before version 7, a model holds its own geometry.
    const geometry = [model, ...inputsOf(graph, model, 'Geometry')].find((node) =>
      childNamed(node, 'PolygonVertexIndex'),
    );
    return model.name === 'Model' && geometry
      ? [{ model, geometry, slots: inputsOf(graph, model, 'Material') }]
      : [];
  });
  const materials = await readMaterials(
    graph,
    new Set(models.flatMap(({ slots }) => slots)),
    textureLoader(path, context),
  );

  const scene = new SceneBuilder(path);
  models.forEach(({ model, geometry, slots }, i) => {
    context.progress(0.2 + (0.8 * i) / models.length, 'Reading the model');
    const name = nameOf(model);
    const piece = readGeometry(geometry, path, name, (slot) =>
      scene.partFor([name], materials.get(slots[slot] ?? slots[0])),
    );
    scene.add(placePiece(piece, worldTransform(graph, model, path)));
  });
  return scene.finish();
}
