import {
  NearestFilter,
  RGBAIntegerFormat,
  UnsignedIntType,
  WebGLArrayRenderTarget,
  type Material,
} from 'three';
import type { Device } from '../device';

/** Strands at eight bytes a point, laid out as shaders/strands/rest.glsl says. */
export class PackedPoints {
  readonly target: WebGLArrayRenderTarget;

  constructor(
    private readonly device: Device,
    width: number,
    height: number,
    points: number,
  ) {
    this.target = new WebGLArrayRenderTarget(width, height, points >> 1, {
      depthBuffer: false,
      format: RGBAIntegerFormat,
      type: UnsignedIntType,
      minFilter: NearestFilter,
      magFilter: NearestFilter,
    });
  }

  /** Sends a program's outputs to the layers from `first` on. three itself draws into one layer at a time. */
  draw(program: Material, first: number): void {
    const { device, target } = this;
    const gl = device.renderer.getContext() as WebGL2RenderingContext;
    device.renderer.setRenderTarget(target, first);
    const texture: WebGLTexture = gl.getFramebufferAttachmentParameter(
      gl.FRAMEBUFFER,
      gl.COLOR_ATTACHMENT0,
      gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME,
    );
    const buffers = Array.from({ length: device.wideTargets }, (_, i) => {
      const isUsed = first + i < target.depth;
      gl.framebufferTextureLayer(
        gl.FRAMEBUFFER,
        gl.COLOR_ATTACHMENT0 + i,
        isUsed ? texture : null,
        0,
        isUsed ? first + i : 0,
      );
      return isUsed ? gl.COLOR_ATTACHMENT0 + i : gl.NONE;
    });
    gl.drawBuffers(buffers);
    device.draw(target, program, undefined, first);
  }

  dispose(): void {
    this.target.dispose();
  }
}
