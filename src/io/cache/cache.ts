import { entryOf } from '../../core/base/collections';
import { claimName, uniqueName } from '../../core/base/unique-name';
import {
  conversionFor,
  limitsFor,
  meshConversionFor,
  type CacheFormat,
  type CacheSpace,
  type Conversion,
} from '../../core/document/export/cache-space';
import { ORIGIN, subtract, type Vec3, mapAxes } from '../../core/base/vec3';
import type { Strands } from '../../core/geometry/curves/strands';
import { alembicWriter } from './abc';
import { prepareFaces, type CachedFaces, type FaceSource } from './faces';
import {
  emptyBox,
  type Box,
  type CacheObject,
  type CacheSettings,
  type CacheTime,
  type CoatObject,
  type FormatWriter,
} from './layout';
import { objWriter } from './obj';
import type { ByteSink } from './sink';
import { usdWriter } from './usda';

export interface CacheOptions {
  /** The names that `Strands.coat` counts into. */
  readonly coats?: readonly string[];
  readonly space?: Partial<CacheSpace>;
  /** Marks every curve as a guide. */
  readonly guides?: boolean;
  /** Makes it an animation. An OBJ file cannot hold more than one frame. */
  readonly time?: CacheTime;
}

export interface CacheMesh extends FaceSource {
  /** What `positions` are measured from. */
  readonly origin?: Vec3;
}

/** The counts are of one frame. */
export interface CacheSummary {
  readonly strands: number;
  readonly points: number;
  readonly frames: number;
}

/** Takes a frame at a time. Each has the same strands and meshes as the first, and only their positions are new. */
export interface Cache {
  /**
   * It may keep the run's widths, colours and UVs. Guides join their coat's group, and are not counted in the summary
   * unless the file has nothing else.
   */
  addStrands(run: Strands, isGuides?: boolean): void;
  addMesh(name: string, mesh: CacheMesh): void;
  endFrame(): void;
  /** A still needs no `endFrame` before it. */
  finish(): CacheSummary;
}

const WRITERS: Record<CacheFormat, (sink: ByteSink, settings: CacheSettings) => FormatWriter> = {
  abc: alembicWriter,
  usda: usdWriter,
  obj: objWriter,
};

/** A model more than this many times its size from the origin would lose its hair to 32-bit rounding. */
const FAR = 256;
const NOT_FINITE = 'has a number that is not finite';

const convertPoint = (point: Vec3, { from, factors }: Conversion): Vec3 =>
  mapAxes((k) => point[from[k]] * factors[k] + 0);

function chooseAnchor(positions: ArrayLike<number>, origin: Vec3): Vec3 {
  const box = emptyBox();
  for (let i = 0; i < positions.length; i++) {
    box[i % 3] = Math.min(box[i % 3], positions[i]);
    box[(i % 3) + 3] = Math.max(box[(i % 3) + 3], positions[i]);
  }
  const centre = mapAxes((k) => origin[k] + (box[k] + box[k + 3]) / 2);
  const size = Math.hypot(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
  return Math.hypot(...centre) > FAR * size ? centre : ORIGIN;
}

/** Also grows `box` around the result. */
function convertPositions(source: ArrayLike<number>, shift: Vec3, to: Conversion, box: Box): Float32Array {
  const positions = new Float32Array(source.length);
  for (let k = 0; k < 3; k++) {
    const [from, factor, offset] = [to.from[k], to.factors[k], shift[to.from[k]]];
    let least = box[k];
    let greatest = box[k + 3];
    for (let i = 0; i < source.length; i += 3) {
      const value = (positions[i + k] = Math.fround((source[i + from] + offset) * factor));
      // Few values reach these, which are slow but pass a NaN on.
      if (!(value > least)) least = Math.min(least, value);
      if (!(value < greatest)) greatest = Math.max(greatest, value);
    }
    [box[k], box[k + 3]] = [least, greatest];
  }
  return positions;
}

function scaled(values: Float32Array, times: number): Float32Array {
  if (times === 1) return values;
  const result = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) result[i] = values[i] * times;
  return result;
}

function largest(values: Float32Array): number {
  let most = 0;
  for (let i = 0; i < values.length; i++)
    if (!(Math.abs(values[i]) <= most)) most = Math.max(most, Math.abs(values[i]));
  return most;
}

function freeId(name: string, taken: Set<string>): string {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').replace(/\W+/g, '_').slice(0, 64);
  return claimName(/^[a-z]/i.test(plain) ? plain : `_${plain}`, taken);
}

/** Streams curves and meshes into a file. The same input gives the same bytes. */
export function openCache(format: CacheFormat, sink: ByteSink, options: CacheOptions = {}): Cache {
  const { coats: names = [], space = {}, guides = false, time } = options;
  const conversion = conversionFor(space, format);
  const [meshConversion, most] = [meshConversionFor(space, format), limitsFor(space)];
  const writer = WRITERS[format](sink, { conversion, time });
  const groups = new Map<string, Pick<CoatObject, 'group' | 'groupName'>>();
  const groupNames = [...names];
  const coats = new Map<string, CoatObject>();
  /** How full each coat's latest group is in this frame. */
  const filled = new Map<string, { part: number; curves: number; points: number }>();
  const meshes = new Map<string, CacheObject & CachedFaces>();
  const ids = new Set(['groom']);
  /** How many points each object has in the first frame and in this one, and its greatest radius. */
  const tallies = new Map<CacheObject, { first: number; now: number; radius: number }>();
  let anchor: Vec3 | undefined;
  let [frames, curves, strands, points, open] = [0, 0, 0, 0, false];

  const fail = ({ name }: CacheObject, what: string): never => {
    throw new Error(`${name} ${what}${time ? ` in frame ${time.firstFrame + frames}` : ''}`);
  };

  function place(
    object: CacheObject,
    source: ArrayLike<number>,
    origin: Vec3,
    radius: number,
    to: Conversion,
  ): Float32Array {
    if (frames > 0 && (!time || format === 'obj')) fail(object, 'has a second frame in a file of one');
    open = true;
    anchor ??= chooseAnchor(source, origin);
    const box = (object.boxes[frames] ??= emptyBox());
    const positions = convertPositions(source, subtract(origin, anchor), to, box);
    if (![...box, radius].every(Number.isFinite)) fail(object, NOT_FINITE);
    const tally = entryOf(tallies, object, () => ({ first: 0, now: 0, radius: 0 }));
    tally.now += source.length / 3;
    tally.radius = Math.max(tally.radius, radius);
    return positions;
  }

  const fileAnchor = (to = conversion): Vec3 => convertPoint(anchor ?? ORIGIN, to);

  function endFrame(): void {
    for (const [object, tally] of tallies) {
      if (frames === 0) tally.first = tally.now;
      if (tally.now !== tally.first) fail(object, `has ${tally.now} points, not ${tally.first},`);
      tally.now = 0;
      const box = object.boxes[frames];
      box.forEach((value, k) => (box[k] = value + (k < 3 ? -tally.radius : tally.radius)));
    }
    writer.endFrame();
    filled.clear();
    frames++;
    open = false;
  }

  /** A coat that is too large for the target goes on in further groups, which are numbered after all the coats. */
  function coatOf(coat: number, part: number, isGuides: boolean): CoatObject {
    const group = entryOf(groups, `${coat} ${part}`, () => {
      const name = (groupNames[coat] ??= 'hair');
      const number = part === 0 ? coat : groupNames.push(uniqueName(name, groupNames)) - 1;
      return { group: number, groupName: groupNames[number] };
    });
    return entryOf(coats, `${coat} ${part} ${isGuides}`, () => {
      const name = isGuides && !guides ? `${group.groupName} guides` : group.groupName;
      return { ...group, name, id: freeId(name, ids), isGuides, boxes: [] };
    });
  }

  function addCurves(coat: CoatObject, run: Strands, first: number, end: number): void {
    const [count, from, to] = [end - first, first * run.points, end * run.points];
    const fixed =
      frames > 0
        ? undefined
        : {
            firstId: curves,
            widths: scaled(run.widths.subarray(from, to), conversion.scale),
            colors: run.colors.subarray(from * 3, to * 3),
            uvs: run.uvs.subarray(first * 2, end * 2),
          };
    if (fixed && !Number.isFinite(largest(fixed.colors) + largest(fixed.uvs))) fail(coat, NOT_FINITE);
    const radius = fixed ? largest(fixed.widths) / 2 : 0;
    const positions = place(coat, run.positions.subarray(from * 3, to * 3), run.origin, radius, conversion);
    writer.addCurves(coat, { count, points: run.points, positions, fixed }, fileAnchor());
    if (fixed) curves += count;
    if (fixed && coat.isGuides === guides) [strands, points] = [strands + count, points + to - from];
  }

  return {
    addStrands(run, isGuides = guides) {
      const fill = entryOf(filled, `${run.coat} ${isGuides}`, () => ({ part: 0, curves: 0, points: 0 }));
      for (let first = 0; first < run.roots.count;) {
        const room = Math.min(
          most.curves - fill.curves,
          Math.floor((most.points - fill.points) / run.points),
        );
        if (room === 0) {
          Object.assign(fill, { part: fill.part + 1, curves: 0, points: 0 });
          continue;
        }
        const count = Math.min(room, run.roots.count - first);
        addCurves(coatOf(run.coat, fill.part, isGuides), run, first, (first += count));
        fill.curves += count;
        fill.points += count * run.points;
      }
    },
    addMesh(name, mesh) {
      if (mesh.positions.length === 0) return;
      const object = entryOf(meshes, name, () => ({
        ...prepareFaces(mesh, meshConversion, most.sides),
        ...{ name, id: freeId(name, ids), boxes: [] },
      }));
      if (object.boxes[frames]) fail(object, 'is given twice');
      const positions = place(object, mesh.positions, mesh.origin ?? ORIGIN, 0, meshConversion);
      const frame = { positions, normals: object.normalsAt(positions), faces: object.faces };
      writer.addMesh(object, { ...frame, isFirst: frames === 0 }, fileAnchor(meshConversion));
    },
    endFrame,
    finish() {
      if (open || frames === 0) endFrame();
      writer.finish(frames, fileAnchor());
      return { strands, points, frames };
    },
  };
}
