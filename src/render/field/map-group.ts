import {
  LinearFilter,
  RepeatWrapping,
  type DataTexture,
  type RenderTargetOptions,
  type WebGLRenderTarget,
} from 'three';
import type { Field, MappedChannel } from '../../core/field/compile';
import type { Stamp } from '../../core/field/stamp';
import { sampleRaster } from '../../core/base/image';
import type { Sheet } from '../../core/field/sheet';
import { createTarget, dataTexture } from '../textures';
import { findChanges } from './changes';
import { startFrom, type FieldPass, type Start } from './field-pass';
import { GROUP_CHANNELS, groupOf, writesTo, type Listed } from './stamp-table';
import type { TileIndex } from './tile-index';

/** With fewer stamps than this under the edit, redoing them is cheaper than keeping their result. */
const WORTH_KEEPING = 3;

type Lists = Map<number, Listed[]>;

const sameMapped = (a: readonly MappedChannel[], b: readonly MappedChannel[]): boolean =>
  a.length === b.length &&
  a.every(({ channel, raster }, i) => channel === b[i].channel && raster === b[i].raster);

/**
 * Three maps of the field, kept up to date. An edit redraws only the tiles that it touches, and starts from
 * the kept result of the stamps below it, so its cost does not grow with their number.
 */
export class MapGroup {
  readonly maps: WebGLRenderTarget;
  /** For `keptTiles`: the result of the stamps before `cut`. */
  private readonly kept: WebGLRenderTarget;
  private readonly keptTiles = new Set<number>();
  private cut = -1;
  private drawn: { base: Float32Array; stamps: readonly Stamp[]; shave: Stamp | undefined } | undefined;
  private mapped: readonly MappedChannel[] = [];
  private baseMaps: DataTexture[] | undefined;
  private readonly writers = new WeakMap<Stamp, boolean>();

  constructor(
    private readonly pass: FieldPass,
    private readonly index: TileIndex,
    private readonly sheet: Sheet,
    private readonly group: number,
    private readonly keeps: boolean,
    storage: Pick<RenderTargetOptions, 'count' | 'type'>,
  ) {
    const options = { ...storage, minFilter: LinearFilter, magFilter: LinearFilter };
    this.maps = createTarget(sheet.width, sheet.height, {
      ...options,
      wrapS: RepeatWrapping,
      wrapT: RepeatWrapping,
    });
    this.kept = keeps ? createTarget(sheet.width, sheet.height, options) : createTarget(1, 1, options);
    // One empty tile through each program, so that no edit has to compile or allocate.
    const empty = new Map([[0, []]]);
    const start = { base: new Float32Array(GROUP_CHANNELS) };
    pass.run(this.kept, group, start, empty, 'plain');
    pass.run(this.kept, group, start, empty, 'full');
  }

  /** Returns the tiles that it redrew. */
  update(field: Field): Iterable<number> {
    const base = new Float32Array(GROUP_CHANNELS);
    base.set(field.base.subarray(this.group * GROUP_CHANNELS, (this.group + 1) * GROUP_CHANNELS));
    const stamps = field.stamps.filter((stamp) => this.isWriter(stamp));
    const shave = field.shave && this.isWriter(field.shave) ? field.shave : undefined;
    const remapped = this.mapBase(field.mapped.filter(({ channel }) => groupOf(channel) === this.group));
    const start = { base, maps: this.baseMaps };
    const before = this.drawn;
    this.drawn = { base, stamps, shave };
    const last = shave ? [shave] : [];

    if (!before || remapped || before.shave !== shave || base.some((value, i) => value !== before.base[i])) {
      this.cut = -1;
      this.pass.run(this.maps, this.group, start, this.list(this.index.tiles, [...stamps, ...last]));
      return this.index.tiles;
    }
    const { tiles, first } = findChanges(this.index, before.stamps, stamps);
    if (tiles.size === 0) {
      if (first < this.cut) this.cut = -1;
      return tiles;
    }
    if (first !== this.cut) this.keptTiles.clear();
    this.cut = first;
    const above = this.list(tiles, [...stamps.slice(first), ...last]);
    const direct = this.keepBelow(tiles, start, stamps.slice(0, first), before.stamps.slice(first));
    for (const [tile, list] of direct) {
      for (const listed of above.get(tile) ?? []) list.push(listed);
      above.delete(tile);
    }
    this.pass.run(this.maps, this.group, start, direct);
    this.pass.run(this.maps, this.group, startFrom(this.kept.textures), above);
    return tiles;
  }

  /** Makes the next update redraw everything. */
  invalidate(): void {
    this.drawn = undefined;
  }

  dispose(): void {
    for (const owned of [this.maps, this.kept, ...(this.baseMaps ?? [])]) owned.dispose();
  }

  /** Keeps the result of `below` for the tiles where that pays, and returns the lists of the others. */
  private keepBelow(
    tiles: Set<number>,
    start: Start,
    below: readonly Stamp[],
    oldAbove: readonly Stamp[],
  ): Lists {
    const lists = this.list(
      [...tiles].filter((tile) => !this.keptTiles.has(tile)),
      below,
    );
    const altered = this.list(lists.keys(), oldAbove);
    const copied: Lists = new Map();
    const redone: Lists = new Map();
    for (const [tile, list] of lists) {
      if (!this.keeps || list.length < WORTH_KEEPING) continue;
      // Where nothing above the cut has reached, the maps already hold just what lies below it.
      if (altered.get(tile)?.length === 0) copied.set(tile, []);
      else redone.set(tile, list);
      this.keptTiles.add(tile);
      lists.delete(tile);
    }
    this.pass.run(this.kept, this.group, startFrom(this.maps.textures), copied);
    this.pass.run(this.kept, this.group, start, redone);
    return lists;
  }

  private list(tiles: Iterable<number>, stamps: readonly Stamp[]): Lists {
    const lists: Lists = new Map();
    const byTile = new Array<Listed[] | undefined>((this.index.tiles.at(-1) ?? 0) + 1).fill(undefined);
    for (const tile of tiles) lists.set(tile, (byTile[tile] = []));
    if (lists.size === 0) return lists;
    for (const stamp of stamps) {
      for (const hit of this.index.hits(stamp)) byTile[hit.tile]?.push({ stamp, hit });
    }
    return lists;
  }

  private isWriter(stamp: Stamp): boolean {
    let writes = this.writers.get(stamp);
    if (writes === undefined) this.writers.set(stamp, (writes = writesTo(stamp, this.group)));
    return writes;
  }

  /** Samples imported maps onto the sheet. Returns whether they changed. */
  private mapBase(mapped: readonly MappedChannel[]): boolean {
    if (sameMapped(mapped, this.mapped)) return false;
    this.mapped = mapped;
    this.baseMaps?.forEach((texture) => texture.dispose());
    this.baseMaps = undefined;
    if (mapped.length === 0) return true;
    const { width, height, uvs } = this.sheet;
    const maps = [0, 1, 2].map(() => new Uint8Array(width * height * 4).fill(255));
    for (const { channel, raster, source } of mapped) {
      const bytes = maps[(channel % GROUP_CHANNELS) >> 2];
      for (let i = 0; i < width * height; i++) {
        const share = sampleRaster(raster, uvs[i * 2], uvs[i * 2 + 1], source);
        bytes[i * 4 + (channel % 4)] = Math.round(bytes[i * 4 + (channel % 4)] * share);
      }
    }
    this.baseMaps = maps.map((bytes) => dataTexture(bytes, width, height));
    return true;
  }
}
