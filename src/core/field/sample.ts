// The twin of shaders/field/field.frag.glsl.
import { allocateFresh, type Allocate } from '../base/scratch';
import { ATTRIBUTES } from '../document/attributes';
import type { BlendId } from '../document/tables';
import { sampleRaster } from '../base/image';
import { clamp01, smoothstep } from '../base/scalar';
import { dotAt } from '../base/vector';
import type { Field } from './compile';
import { fillWeight } from './fill';
import { flowDirection } from './flow';
import { regionOf, type Faces, type SurfacePoints } from './points';
import { reach, wholeSpan, type Region, type Span } from './reach';
import { falloffWeight, shapeDepth } from './shape';
import type { Stamp } from './stamp';

/** The parts of a stamp, and of its mirror image, that reach the points at hand. */
interface Reached {
  readonly stamp: Stamp;
  readonly own: Span | undefined;
  readonly mirrored: Span | undefined;
}

/** Runs of points are cut down to this length, each piece keeping only the stamps that reach it. */
const LEAF = 64;
const DIRECTION = ATTRIBUTES.direction.channel;

const point = new Float64Array(3);
const normal = new Float64Array(3);
const standing = { tangent: new Float64Array(3), offset: new Float64Array(3) };
const ownFlow = new Float64Array(3);
const mirroredFlow = new Float64Array(3);

function blend(mode: BlendId, a: number, v: number): number {
  switch (mode) {
    case 'replace':
      return v;
    case 'add':
      return a + v;
    case 'subtract':
      return a - v;
    case 'multiply':
      return a * v;
    case 'min':
      return Math.min(a, v);
    case 'max':
      return Math.max(a, v);
  }
}

function load(into: Float64Array, from: ArrayLike<number>, index: number, flip: number, at = 0): void {
  into[0] = from[index * 3];
  into[1] = from[index * 3 + 1];
  into[2] = from[index * 3 + 2];
  if (flip >= 0) into[flip] = -(into[flip] - 2 * at);
}

function anyCornerInside(stamp: Stamp, span: Span, faces: Faces, index: number, flip: number): boolean {
  const { starts, positions } = faces.corners;
  const polygon = faces.polygonOf[index];
  for (let corner = starts[polygon]; corner < starts[polygon + 1]; corner++) {
    load(point, positions, corner, flip, stamp.mirrorAt);
    if (shapeDepth(stamp, span, point[0], point[1], point[2]) <= 1) return true;
  }
  return false;
}

/** One image's weight before strength. `flip` is the mirrored axis, or -1. Its direction goes in `flow`. */
function imageWeight(
  stamp: Stamp,
  span: Span,
  points: SurfacePoints,
  index: number,
  flip: number,
  flow: Float64Array,
): number {
  const { volume, facing } = stamp;
  const wholeFace = points.faces && anyCornerInside(stamp, span, points.faces, index, flip);
  load(point, points.positions, index, flip, stamp.mirrorAt);
  const depth = shapeDepth(stamp, span, point[0], point[1], point[2], volume.flow && standing);
  let weight = points.faces ? Number(wholeFace) : falloffWeight(depth, volume.falloff, volume.profile);
  if (volume.invert) weight = 1 - weight;
  if (weight === 0) return 0;

  if (volume.fill && stamp.fillRows)
    weight *= fillWeight(volume.fill, stamp.fillRows, point[0], point[1], point[2]);
  load(normal, points.normals, index, flip);
  if (facing) {
    const [x, y, z] = facing.direction;
    weight *= smoothstep(facing.low, facing.high, normal[0] * x + normal[1] * y + normal[2] * z);
  }
  if (volume.flow) {
    flowDirection(stamp, volume.flow, standing, normal, flow);
    if (flip >= 0) flow[flip] = -flow[flip];
  } else if (stamp.direction) load(flow, stamp.direction, 0, volume.mirrorDirection ? flip : -1);
  return weight;
}

function applyStamp(
  reached: Reached,
  points: SurfacePoints,
  index: number,
  out: Float32Array,
  at: number,
): void {
  const { stamp, own, mirrored } = reached;
  const { volume } = stamp;
  if (stamp.partMask && !stamp.partMask[points.parts[index]]) return;
  let weight = own ? imageWeight(stamp, own, points, index, -1, ownFlow) : 0;
  let share = 0;
  if (mirrored) {
    const other = imageWeight(stamp, mirrored, points, index, stamp.mirrorAxis, mirroredFlow);
    share = other / Math.max(weight + other, 1e-20);
    weight = volume.invert ? Math.min(weight, other) : Math.max(weight, other);
  }
  if (weight === 0) return;
  weight *= stamp.strength;

  for (const { channel, value } of stamp.writes) {
    const a = out[at + channel];
    out[at + channel] = a + (clamp01(blend(volume.blend, a, value)) - a) * weight;
  }
  if (!volume.flow && !stamp.direction) return;
  // Where the two images overlap their directions mix, or the coat would crease at the mirror plane.
  const flow = ownFlow;
  for (let axis = 0; axis < 3; axis++) flow[axis] = flow[axis] * (1 - share) + mirroredFlow[axis] * share;
  const certainty = Math.sqrt(dotAt(flow, 0, flow, 0));
  for (let axis = 0; axis < 3; axis++) {
    out[at + DIRECTION + axis] += (flow[axis] - out[at + DIRECTION + axis] * certainty) * weight;
  }
}

function narrow(candidates: readonly Reached[], region: Region): Reached[] {
  const reaching: Reached[] = [];
  for (const { stamp, own, mirrored } of candidates) {
    const here = own && reach(stamp, false, region, own);
    const there = mirrored && reach(stamp, true, region, mirrored);
    if (here || there) reaching.push({ stamp, own: here, mirrored: there });
  }
  return reaching;
}

/** The base alone, with its imported maps. */
function sampleBase(
  { base, mapped }: Field,
  { count, uvs }: SurfacePoints,
  allocate: Allocate,
): Float32Array {
  const out = allocate(Float32Array, count * base.length);
  if (count > 0) out.set(base);
  for (let filled = base.length; filled < out.length; filled *= 2) out.copyWithin(filled, 0, filled);
  if (!uvs) return out;
  for (const { channel, raster, source } of mapped) {
    for (let i = 0; i < count; i++) {
      out[i * base.length + channel] *= sampleRaster(raster, uvs[i * 2], uvs[i * 2 + 1], source);
    }
  }
  return out;
}

/**
 * Every channel of the field at every point: `field.base.length` numbers a point. It is quickest when
 * points that are close in the list are close in space, as in a square block of texels.
 */
export function sampleField(field: Field, points: SurfacePoints, allocate = allocateFresh): Float32Array {
  const out = sampleBase(field, points, allocate);
  if (field.stamps.length === 0 && !field.shave) return out;
  const visit = (candidates: readonly Reached[], from: number, to: number): void => {
    const reaching = narrow(candidates, regionOf(points, from, to));
    if (reaching.length > 0 && to - from > LEAF) {
      const step = Math.max(LEAF, Math.ceil((to - from) / 8));
      for (let start = from; start < to; start += step) visit(reaching, start, Math.min(to, start + step));
      return;
    }
    for (const reached of reaching) {
      for (let i = from; i < to; i++) applyStamp(reached, points, i, out, i * field.base.length);
    }
  };
  const stamps = field.shave ? [...field.stamps, field.shave] : field.stamps;
  const all = stamps.map((stamp) => {
    const own = wholeSpan(stamp);
    return { stamp, own, mirrored: stamp.mirrorAxis >= 0 ? own : undefined };
  });
  visit(all, 0, points.count);
  return out;
}
