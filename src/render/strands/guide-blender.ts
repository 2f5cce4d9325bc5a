import type { DataTexture, RawShaderMaterial, WebGLRenderTarget } from 'three';
import { sampleAlong } from '../../core/document/guides';
import { createLookFinder, type Guided } from '../../core/strands/guided/blend';
import type { RootSheet } from '../../core/strands/root-sheet';
import type { Device } from '../device';
import { Owner } from '../owner';
import type { Uniforms } from '../program';
import { dataTexture, tableTexture } from '../textures';
import { createPass } from './passes';

/** A guide's own widths may be up to this many times the usual one. */
export const WIDEST = 4;

/** Blends the curves of one set's strands from the guides, on the GPU. It lasts while the guides keep their roots. */
export class GuideBlender extends Owner {
  /** The colours and widths that the guides came with, laid out as the points are. Black stands for no colour. */
  looks: DataTexture | undefined;
  private readonly program: RawShaderMaterial;
  private table: DataTexture | undefined;
  private last: Guided | undefined;
  private readonly uniforms = {
    uGuides: { value: null as unknown },
    uSpacing: { value: 1 },
    uLocks: { value: 0 },
    uFinished: { value: false },
  };

  constructor(
    private readonly device: Device,
    private readonly sheet: RootSheet,
    binding: Float32Array,
    readonly target: WebGLRenderTarget,
    unit: number,
    roots: Uniforms,
  ) {
    super();
    const { width, height } = sheet;
    const uniforms = {
      ...roots,
      ...this.uniforms,
      uBinding: { value: this.own(dataTexture(binding, width * 2, height)) },
      uUnit: { value: unit },
    };
    this.program = this.own(createPass('blend', uniforms));
  }

  update(guided: Guided): void {
    const { last, uniforms } = this;
    const { roots, curves, locks, isFinished } = guided;
    const isBound = last?.roots === roots;
    if (!isBound || last.usualWidth !== guided.usualWidth) this.layOutLooks(guided);
    this.last = guided;
    if (isBound && last.guides === guided.guides && last.locks === locks) return;

    const stride = curves[0].length + 8;
    if (!isBound || !this.table) {
      this.table?.dispose();
      this.table = tableTexture(new Float32Array(curves.length * stride));
    }
    const table = this.table.image.data as Float32Array;
    curves.forEach((curve, guide) => {
      if (isBound && last.curves[guide] === curve) return;
      table.set(roots.places.subarray(guide * 3, guide * 3 + 3), guide * stride);
      table.set(roots.normals.subarray(guide * 3, guide * 3 + 3), guide * stride + 4);
      table.set(curve, guide * stride + 8);
    });
    this.table.needsUpdate = true;
    uniforms.uGuides.value = this.table;
    uniforms.uSpacing.value = roots.spacing;
    uniforms.uLocks.value = locks;
    uniforms.uFinished.value = isFinished;
    this.device.draw(this.target, this.program);
  }

  override dispose(): void {
    super.dispose();
    for (const texture of [this.table, this.looks]) texture?.dispose();
  }

  /** Where a texel of the sheet lies in a texture that holds this many sheets side by side. */
  private spread(texel: number, sheets: number): number {
    const { width } = this.sheet;
    return Math.floor(texel / width) * width * sheets + (texel % width);
  }

  private layOutLooks(guided: Guided): void {
    const { sites, texels, width, height } = this.sheet;
    const [lookOf, points] = [createLookFinder(guided, sites), guided.curves[0].length / 4];
    this.looks?.dispose();
    this.looks = undefined;
    if (!lookOf) return;
    const bytes = new Uint8ClampedArray(width * height * points * 4);
    texels.forEach((texel, site) => {
      const { colors, widths, usualWidth } = lookOf(site);
      for (let point = 0, at = this.spread(texel, points) * 4; point < points; point++, at += width * 4) {
        const share = point / (points - 1);
        for (let k = 0; colors && k < 3; k++) bytes[at + k] = Math.max(1, sampleAlong(colors, 3, k, share));
        bytes[at + 3] = ((widths ? sampleAlong(widths, 1, 0, share) / usualWidth : 1) * 255) / WIDEST;
      }
    });
    this.looks = dataTexture(new Uint8Array(bytes.buffer), width * points, height);
  }
}
