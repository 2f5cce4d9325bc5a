// Workers keep meshes, imported maps and models' own files by hash, so that a job is sent only what has changed.
import type { MapImage } from '../../core/base/image';
import { hashOf, rememberHash, type Asset } from '../../core/document/assets';
import type { SourceFile } from '../../core/document/groomed-model';
import type { Mesh } from '../../core/geometry/mesh/mesh';
import { largeBuffers, largeViews, replaceIn } from './plain-data';

type Kept = Mesh | MapImage | SourceFile;

/** Plain data, in which `{ assetKey }` stands for each asset that the worker keeps. */
export interface Message {
  readonly data: unknown;
  /** The hashes of the assets that come whole, so that the other side need not work them out. */
  readonly hashes: readonly (readonly [Asset, string])[];
}

export interface Request extends Message {
  readonly keep: readonly (readonly [key: string, asset: Kept])[];
  readonly drop: readonly string[];
}

/** What a worker keeps, unless one job needs more. */
const KEPT_BYTES = 256 * 2 ** 20;
/** A worker also caches what it derives from an asset, so even a small one counts for this much. */
const LEAST_BYTES = 4 * 2 ** 20;

const isMeshOrMap = (value: object): value is Mesh | MapImage =>
  ('positions' in value && 'polygonOf' in value && 'materials' in value) ||
  ('raster' in value && 'bytes' in value);

const isKept = (value: object): value is Kept =>
  isMeshOrMap(value) || ('path' in value && 'bytes' in value && value.bytes instanceof Uint8Array);

const contentOf = (asset: Kept): Asset => ('bytes' in asset ? asset.bytes : asset);
const withHash = (asset: Kept): [Asset, string] => [contentOf(asset), hashOf(contentOf(asset))];

/** A hash leaves out labels such as the name, the unit and the axis, and the maps that only shade the skin. */
function keyOf(asset: Kept): string {
  const labels = Object.entries(asset).filter(([, value]) => typeof value !== 'object');
  const maps =
    'materials' in asset
      ? asset.materials.flatMap(({ normalMap, roughnessMap }) => [normalMap, roughnessMap])
      : [];
  return JSON.stringify([hashOf(contentOf(asset)), labels, maps.map((map) => map && hashOf(map.bytes))]);
}

function unpack({ data, hashes }: Message, find: (key: string) => Kept | undefined): unknown {
  for (const [asset, hash] of hashes) rememberHash(asset, hash);
  return replaceIn(data, (value) => ('assetKey' in value ? find(value.assetKey as string) : undefined));
}

/** The page's side. It decides what one worker keeps, and so never has to ask. */
export class AssetSender {
  /** Their sizes, with the one that was used last at the end. */
  private readonly kept = new Map<string, number>();

  constructor(private readonly budget = KEPT_BYTES) {}

  pack(args: unknown): { request: Request; unpackReply: (reply: Message) => unknown } {
    const used = new Map<string, Kept>();
    const data = replaceIn(args, (value) => {
      if (!isKept(value)) return undefined;
      used.set(keyOf(value), value);
      return { assetKey: keyOf(value) };
    });
    const keep = [...used].filter(([key]) => !this.kept.has(key));
    for (const [key, asset] of used) {
      const bytes = this.kept.get(key) ?? largeBuffers(asset).reduce((sum, each) => sum + each.byteLength, 0);
      this.kept.delete(key);
      this.kept.set(key, Math.max(bytes, LEAST_BYTES));
    }
    const hashes = keep.map(([, asset]) => withHash(asset));
    return {
      request: { data, hashes, keep, drop: this.evict(used) },
      unpackReply: (reply) => unpack(reply, (key) => used.get(key)),
    };
  }

  private evict(used: ReadonlyMap<string, Kept>): string[] {
    let total = [...this.kept.values()].reduce((sum, bytes) => sum + bytes, 0);
    const dropped: string[] = [];
    for (const [key, bytes] of this.kept) {
      if (total <= this.budget || used.has(key)) break;
      total -= bytes;
      this.kept.delete(key);
      dropped.push(key);
    }
    return dropped;
  }
}

/** The worker's side. One hash always gives one object, so caches that are keyed by a mesh last between jobs. */
export class AssetStore {
  private readonly kept = new Map<string, Kept>();

  unpack(request: Request): { args: unknown; packReply: (result: unknown) => Message } {
    for (const key of request.drop) this.kept.delete(key);
    for (const [key, asset] of request.keep) this.kept.set(key, asset);
    const given = new Map<object, string>();
    const args = unpack(request, (key) => {
      const asset = this.kept.get(key);
      if (asset) given.set(asset, key);
      return asset;
    });
    return { args, packReply: (result) => this.packReply(result, given) };
  }

  /** Every buffer in the reply is its own, and may be transferred. */
  private packReply(result: unknown, given: ReadonlyMap<object, string>): Message {
    const hashes: [Asset, string][] = [];
    const data = replaceIn(result, (value) => {
      if (given.has(value)) return { assetKey: given.get(value) };
      // A file in a reply is most often an export, which is never sent back.
      if (isMeshOrMap(value)) hashes.push(withHash(value));
      // The autosave stores each of a model's arrays and files by its hash.
      if ('mesh' in value && 'pose' in value)
        hashes.push(...largeViews(value).map((view): [Asset, string] => [view, hashOf(view)]));
      return undefined;
    });
    // A result may share buffers with a kept asset, or with a cache of what was derived from one.
    return this.kept.size > 0 ? structuredClone({ data, hashes }) : { data, hashes };
  }
}
