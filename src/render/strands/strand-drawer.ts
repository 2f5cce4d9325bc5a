import {
  BufferAttribute,
  Camera,
  InstancedBufferGeometry,
  LineSegments,
  type WebGLRenderTarget,
} from 'three';
import { ATTRIBUTES } from '../../core/document/attributes';
import type { Device } from '../device';
import { Owner } from '../owner';
import { type Defines, type Uniforms } from '../program';
import { createPointUniforms, type GrownStrands, type PointPrograms } from './grown-strands';
import { WIDEST } from './guide-blender';

/** Strands in one instance. An instance a strand would take twice as long. */
const BATCH = 512;
/** The low bits of a vertex's number say where it is on its strand. */
const VERTEX_BITS = 9;

export const STRAND_DEFINES: Defines = { BATCH, VERTEX_BITS };

/** Which strands to draw, and how finely. */
export interface Stroke {
  readonly lines: boolean;
  /** One strand in `stride`, starting at `phase`. */
  readonly stride: number;
  readonly phase: number;
  readonly segments: number;
}

const NAMES = [
  'uAnchors',
  'uRootColors',
  'uTipColors',
  'uLooks',
  'uWidest',
  'uOpenness',
  'uMeasured',
  'uSlots',
  'uPace',
];

/** Draws strands with any program that includes shaders/strands/curve.glsl and holds these uniforms. */
export class StrandDrawer extends Owner {
  readonly uniforms: Uniforms = {
    ...createPointUniforms(),
    ...Object.fromEntries(NAMES.map((name) => [name, { value: null }])),
  };
  private readonly batches = new Map<number, InstancedBufferGeometry>();
  private readonly lines = Object.assign(new LineSegments(), { frustumCulled: false });
  private readonly camera = new Camera();

  constructor(private readonly device: Device) {
    super();
  }

  draw(target: WebGLRenderTarget, programs: PointPrograms, strands: GrownStrands, stroke: Stroke): void {
    const material = programs[Number(Boolean(strands.points))];
    const { width, height, points, maps, blender } = strands.set;
    const values = {
      ...strands.values,
      uAnchors: strands.anchors,
      uRootColors: maps.mapOf(ATTRIBUTES.rootColor.channel),
      uTipColors: maps.mapOf(ATTRIBUTES.tipColor.channel),
      uLooks: blender?.looks ?? null,
      uWidest: blender?.looks ? WIDEST : 0,
      uOpenness: strands.openness.texture,
      uMeasured: Number(strands.measured),
      uSlots: [stroke.stride, stroke.phase, width * height],
      uPace: (points - 1) / stroke.segments,
    };
    for (const [name, value] of Object.entries(values)) this.uniforms[name].value = value;
    const geometry = this.batchOf(stroke);
    geometry.instanceCount = Math.ceil((width * height) / stroke.stride / BATCH);
    if (!stroke.lines) return this.device.draw(target, material, geometry);
    Object.assign(this.lines, { geometry, material });
    this.device.renderer.setRenderTarget(target);
    this.device.renderer.render(this.lines, this.camera);
  }

  private batchOf({ lines, segments }: Stroke): InstancedBufferGeometry {
    const key = lines ? -segments : segments;
    const known = this.batches.get(key);
    if (known) return known;
    const corners = lines ? [0, 2] : [0, 1, 2, 3, 2, 1];
    // Software renderers shade four listed vertices at once. Taking every other segment first makes all four new.
    const rank = (segment: number): number => ((segment + 1) >> 3) * 2 + (segment & 1);
    const order = [...Array(segments).keys()].sort((a, b) => rank(a) - rank(b));
    const indices = new Uint32Array(BATCH * segments * corners.length).map((_, i) => {
      const segment = Math.floor(i / corners.length);
      return (
        (Math.floor(segment / segments) << VERTEX_BITS) +
        order[segment % segments] * 2 +
        corners[i % corners.length]
      );
    });
    const geometry = this.own(new InstancedBufferGeometry().setIndex(new BufferAttribute(indices, 1)));
    this.batches.set(key, geometry);
    return geometry;
  }
}
