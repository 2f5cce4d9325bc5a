import { HalfFloatType, UnsignedByteType, type Texture, type WebGLRenderTarget } from 'three';
import { FIRST_CUSTOM_CHANNEL } from '../../core/document/attributes';
import type { Field } from '../../core/field/compile';
import type { Sheet } from '../../core/field/sheet';
import type { StageSpace } from '../../core/base/stage-space';
import type { Device } from '../device';
import type { Uniforms } from '../program';
import { FieldPass } from './field-pass';
import { MapGroup } from './map-group';
import { groupOf } from './stamp-table';
import { TileIndex } from './tile-index';

const FULL = { count: 3, type: HalfFloatType };
/** With no custom channels the second group holds only colours, and where memory matters eight bits will do. */
const COLORS_ONLY = { count: 2, type: UnsignedByteType };

/** Every channel of the field over one sheet of points, four channels to a map. */
export class FieldMaps {
  readonly pass: FieldPass;
  readonly index: TileIndex;
  private readonly groups: MapGroup[] = [];
  private isBare = false;

  constructor(
    device: Device,
    private readonly sheet: Sheet,
    space: StageSpace,
    /** False halves the memory, and makes an edit redo every stamp that reaches its tiles. */
    private readonly keeps = true,
    /** The sheet's pass, if it serves other fields too and is its maker's to free. */
    private readonly shared?: FieldPass,
  ) {
    this.pass = shared ?? new FieldPass(device, sheet, space);
    this.index = new TileIndex(sheet.regions);
    this.fitGroups(FIRST_CUSTOM_CHANNEL);
  }

  /** Returns the tiles that changed. */
  update(field: Field): Set<number> {
    this.fitGroups(field.base.length);
    return new Set(this.groups.flatMap((group) => [...group.update(field)]));
  }

  /** Makes the next update redraw everything. */
  invalidate(): void {
    this.groups.forEach((group) => group.invalidate());
  }

  targetOf(channel: number): WebGLRenderTarget {
    return this.groups[groupOf(channel)].maps;
  }

  mapOf(channel: number): Texture {
    return this.targetOf(channel).textures[(channel >> 2) % 3];
  }

  /** The five maps that hold the attributes, as an array uniform. */
  uniform(): Uniforms[string] {
    return { value: Array.from({ length: FIRST_CUSTOM_CHANNEL / 4 }, (_, map) => this.mapOf(map * 4)) };
  }

  dispose(): void {
    if (!this.shared) this.pass.dispose();
    for (const group of this.groups) group.dispose();
  }

  private fitGroups(channels: number): void {
    const needed = groupOf(channels - 1) + 1;
    const isBare = !this.keeps && channels === FIRST_CUSTOM_CHANNEL;
    while (this.groups.length > (isBare === this.isBare ? needed : 1)) this.groups.pop()?.dispose();
    this.isBare = isBare;
    while (this.groups.length < needed) {
      const group = this.groups.length;
      this.groups.push(
        new MapGroup(
          this.pass,
          this.index,
          this.sheet,
          group,
          this.keeps,
          isBare && group === 1 ? COLORS_ONLY : FULL,
        ),
      );
    }
  }
}
