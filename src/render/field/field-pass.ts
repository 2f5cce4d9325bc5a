import type { DataTexture, RawShaderMaterial, Texture, WebGLRenderTarget } from 'three';
import type { Sheet } from '../../core/field/sheet';
import type { StageSpace } from '../../core/base/stage-space';
import type { Device } from '../device';
import { createProgram, type Uniforms } from '../program';
import { dataTexture, tableTexture } from '../textures';
import { GROUP_CHANNELS, StampTable, TABLE_DEFINES, type Listed } from './stamp-table';
import { TileDrawer } from './tile-drawer';

/** What each point holds before the listed stamps apply: `base`, times three maps if there are any. */
export interface Start {
  readonly base: Float32Array;
  readonly maps?: readonly Texture[];
}

export const startFrom = (maps: readonly Texture[]): Start => ({
  base: new Float32Array(GROUP_CHANNELS).fill(1),
  maps,
});

/** Runs the field shader over tiles of one sheet, each with a list of stamps of its own. */
export class FieldPass {
  readonly positions: DataTexture;
  readonly normals: DataTexture;
  private readonly corners: DataTexture;
  private readonly table: StampTable;
  private readonly drawer: TileDrawer;
  private readonly uniforms: Uniforms;
  private readonly programs: { readonly plain: RawShaderMaterial; readonly full: RawShaderMaterial };

  /** `isBrief` is for maps that are drawn once, where the plain program would take longer to build than it saves. */
  constructor(device: Device, sheet: Sheet, space: StageSpace, isBrief = false) {
    this.positions = dataTexture(sheet.positions, sheet.width, sheet.height);
    this.normals = dataTexture(sheet.normals, sheet.width, sheet.height);
    this.corners = tableTexture(sheet.corners);
    this.table = new StampTable(space);
    this.drawer = new TileDrawer(device, sheet);
    this.uniforms = {
      ...this.drawer.uniforms,
      uTable: { value: null },
      uPositions: { value: this.positions },
      uNormals: { value: this.normals },
      uCorners: { value: this.corners },
      uBase: { value: null },
      uHasStart: { value: false },
      uStart0: { value: null },
      uStart1: { value: null },
      uStart2: { value: null },
    };
    const defines = { ...TABLE_DEFINES, ...(sheet.corners.length > 0 && { FACE_MODE: 1 }) };
    const full = createProgram('field/tile', 'field/field', this.uniforms, { defines });
    const plain = isBrief
      ? full
      : createProgram('field/tile', 'field/field', this.uniforms, { defines: { ...defines, PLAIN: 1 } });
    this.programs = { plain, full };
  }

  run(
    target: WebGLRenderTarget,
    group: number,
    start: Start,
    lists: ReadonlyMap<number, readonly Listed[]>,
    program?: 'plain' | 'full',
  ): void {
    if (lists.size === 0) return;
    this.table.reset(group);
    for (const [tile, list] of lists) this.drawer.add(tile, ...this.table.addList(list));
    this.table.upload();
    this.uniforms.uTable.value = this.table.texture;
    this.uniforms.uBase.value = start.base;
    this.uniforms.uHasStart.value = Boolean(start.maps);
    for (let map = 0; map < 3; map++) this.uniforms[`uStart${map}`].value = start.maps?.[map] ?? this.corners;
    this.drawer.draw(target, this.programs[program ?? (this.table.plain ? 'plain' : 'full')]);
  }

  dispose(): void {
    const { positions, normals, corners, table, drawer, programs } = this;
    for (const owned of [positions, normals, corners, table, drawer, programs.plain, programs.full])
      owned.dispose();
  }
}
