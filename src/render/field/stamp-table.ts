import type { DataTexture } from 'three';
import { ATTRIBUTES } from '../../core/document/attributes';
import type { Span } from '../../core/field/reach';
import type { Stamp } from '../../core/field/stamp';
import { dimensionsOf } from '../../core/document/shapes/table';
import { BLENDS, FLOWS, idsOf, PATTERNS, PROFILES } from '../../core/document/tables';
import { hash } from '../../core/base/hash';
import { dot, ORIGIN, scale, vec3At, type Vec3 } from '../../core/base/vec3';
import { toStage, type StageSpace } from '../../core/base/stage-space';
import { enumDefines, type Defines } from '../program';
import { TABLE_WIDTH, tableTexture } from '../textures';
import { FORMS } from './forms';
import type { Hit } from './tile-index';

/** One pass writes three maps of four channels, which is within the four draw buffers that WebGL2 promises. */
export const GROUP_CHANNELS = 12;

/** A stamp as one tile sees it. */
export interface Listed {
  readonly stamp: Stamp;
  readonly hit: Hit;
}

const CODE = { invert: 1 << 9, aimed: 1 << 10, reflect: 1 << 11, formShift: 12 };
const [BLEND_IDS, PROFILE_IDS, FLOW_IDS] = [idsOf(BLENDS), idsOf(PROFILES), idsOf(FLOWS)];

/** The entries of a stamp, in order. Its path's points follow its three entries of values. */
const STAMP_ENTRIES = ['center', 'settings', 'x', 'y', 'z', 'dimensions', 'direction', 'facing', 'values'];
const STAMP_SIZE = STAMP_ENTRIES.length + 2;

export const TABLE_DEFINES: Defines = {
  ...enumDefines('STAMP', STAMP_ENTRIES),
  ...enumDefines('BLEND', BLEND_IDS),
  ...enumDefines('PROFILE', PROFILE_IDS),
  ...enumDefines('FLOW', FLOW_IDS),
  ...enumDefines('PATTERN', idsOf(PATTERNS)),
  FORM_PATH: 0,
  CODE_FORM_SHIFT: CODE.formShift,
  CODE_INVERT: CODE.invert,
  CODE_AIMED: CODE.aimed,
  CODE_REFLECT: CODE.reflect,
};

export const groupOf = (channel: number): number => Math.floor(channel / GROUP_CHANNELS);
const steers = (stamp: Stamp, group: number): boolean =>
  group === groupOf(ATTRIBUTES.direction.channel) && Boolean(stamp.direction ?? stamp.volume.flow);

export function writesTo(stamp: Stamp, group: number): boolean {
  return steers(stamp, group) || stamp.writes.some(({ channel }) => groupOf(channel) === group);
}

/** The stamps and tile lists of one draw, packed into a texture. Only the rows in use are sent. */
export class StampTable {
  texture: DataTexture = tableTexture(new Float32Array(TABLE_WIDTH * 4 * 4));
  /** Whether nothing listed since the last reset needs paths, flows or fills. */
  plain = true;
  private data = this.texture.image.data as Float32Array;
  private size = 0;
  private group = 0;
  private readonly placed = new Map<Stamp | Uint8Array, number>();

  constructor(private readonly space: StageSpace) {}

  reset(group: number): void {
    this.group = group;
    this.size = 0;
    this.plain = true;
    this.placed.clear();
  }

  /** Returns the list's first entry and its length. */
  addList(list: readonly Listed[]): [number, number] {
    const places = list.map(({ stamp }) => this.placed.get(stamp) ?? this.addStamp(stamp));
    const start = this.size;
    const { origin, unit } = this.space;
    list.forEach(({ stamp, hit: { own, mirrored } }, i) => {
      const nodes = places[i] + STAMP_SIZE;
      // A negative place tells the shader that the stamp has a fill.
      const place = stamp.fillRows ? ~places[i] : places[i];
      // The stamp, its first segment, their count over three bits of flags, and the mirror's plane.
      const push = ({ first, end }: Span, flags: number, plane = 0): void =>
        this.push(place, nodes + first, (end - first) * 8 + flags, plane);
      if (own) push(own, mirrored ? 4 : 0);
      if (mirrored) push(mirrored, stamp.mirrorAxis + 1, (stamp.mirrorAt - origin[stamp.mirrorAxis]) / unit);
    });
    return [start, this.size - start];
  }

  upload(): void {
    const { width, height } = this.texture.image;
    if (this.data.length > width * height * 4) {
      this.texture.dispose();
      this.texture = tableTexture(this.data);
      this.data = this.texture.image.data as Float32Array;
      return;
    }
    for (let entry = 0; entry < Math.max(1, this.size); entry += TABLE_WIDTH) {
      this.texture.addUpdateRange(entry * 4, Math.min(TABLE_WIDTH, Math.max(1, this.size - entry)) * 4);
    }
    this.texture.needsUpdate = true;
  }

  dispose(): void {
    this.texture.dispose();
  }

  private push(x: number, y: number, z: number, w: number): void {
    const at = this.size++ * 4;
    if (at >= this.data.length) {
      const grown = new Float32Array(this.data.length * 2);
      grown.set(this.data);
      this.data = grown;
    }
    this.data[at] = x;
    this.data[at + 1] = y;
    this.data[at + 2] = z;
    this.data[at + 3] = w;
  }

  private addStamp(stamp: Stamp): number {
    const { volume, facing, nodes } = stamp;
    const { unit } = this.space;
    const steering = steers(stamp, this.group);
    const flow = steering && volume.flow ? FLOW_IDS.indexOf(volume.flow) : -1;
    if (flow >= 0 || volume.fill || !stamp.depth) this.plain = false;
    const code =
      PROFILE_IDS.indexOf(volume.profile) |
      (BLEND_IDS.indexOf(volume.blend) << 3) |
      ((flow + 1) << 6) |
      (volume.invert ? CODE.invert : 0) |
      (steering || facing ? CODE.aimed : 0) |
      (volume.flow || volume.mirrorDirection ? CODE.reflect : 0) |
      ((FORMS.get(stamp.depth) ?? 0) << CODE.formShift);
    const fill = this.addFill(stamp);
    const partMask = this.addPartMask(stamp);

    const start = this.size;
    this.placed.set(stamp, start);
    this.push(...toStage(this.space, stamp.center), code);
    this.push(volume.falloff, stamp.strength, fill, partMask);
    stamp.basis.forEach((axis, i) => this.push(...axis, stamp.extent[i] / unit));
    this.addDimensions(stamp);
    // With no facing limit, the band lies below any dot product.
    this.push(...((steering && stamp.direction) || ORIGIN), facing?.high ?? -2);
    this.push(...(facing?.direction ?? ORIGIN), facing?.low ?? -3);
    const values = this.size * 4;
    for (let map = 0; map < 3; map++) this.push(-1, -1, -1, -1);
    for (const { channel, value } of stamp.writes) {
      if (groupOf(channel) === this.group) this.data[values + (channel % GROUP_CHANNELS)] = value;
    }
    for (let at = 0; at < nodes.length; at += 4) {
      this.push(...toStage(this.space, vec3At(nodes.subarray(at), 0)), nodes[at + 3] / unit);
    }
    return start;
  }

  private addDimensions({ volume, depth, margin }: Stamp): void {
    let at = this.size * 4;
    this.push(0, 0, 0, 0);
    if (volume.shape === 'tube' || !depth) return void (this.data[at] = margin / this.space.unit);
    for (const [key, { kind }] of dimensionsOf(volume.shape)) {
      const size: number | Vec3 = Reflect.get(volume, key);
      const unit = kind === 'share' ? 1 : this.space.unit;
      for (const number of typeof size === 'number' ? [size] : size) this.data[at++] = number / unit;
    }
  }

  private addFill({ volume: { fill }, fillRows }: Stamp): number {
    if (!fill || !fillRows) return -1;
    const start = this.size;
    const center = toStage(this.space, fill.center);
    for (const row of fillRows) {
      const staged = scale(row, this.space.unit);
      this.push(...staged, -dot(staged, center));
    }
    this.push(fill.coverage, fill.softness, fill.distortion, fill.hollow);
    const seed = hash(fill.seed);
    this.push(idsOf(PATTERNS).indexOf(fill.pattern), seed >>> 16, seed & 0xffff, 0);
    return start;
  }

  private addPartMask({ partMask }: Stamp): number {
    if (!partMask) return -1;
    const known = this.placed.get(partMask);
    if (known !== undefined) return known;
    const start = this.size;
    this.placed.set(partMask, start);
    for (let part = 0; part < partMask.length; part += 16) {
      this.push(
        partMask.subarray(part, part + 16).reduce((bits, on, bit) => bits | (on << bit), 0),
        0,
        0,
        0,
      );
    }
    return start;
  }
}
