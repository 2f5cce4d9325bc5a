import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  FloatType,
  HalfFloatType,
  Mesh,
  Scene,
  type Material,
  type TextureDataType,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { createTarget } from './textures';

/** The errors of WebGL after which a picture is not to be trusted. */
const FAILURES: Record<number, string | undefined> = {
  0x501: 'The graphics driver refused a texture or buffer of this size.',
  0x505: 'The graphics card ran out of memory.',
  0x506: 'The graphics driver could not make a surface to draw into.',
};
/** WebGL keeps one flag for each kind of error, and gives one a call. */
const ERROR_KINDS = 6;
const TRIES_FOR_A_GAP = 4;

/** Whether a pass can draw into four 32-bit targets at once. Older iPads allow a pixel only half of that. */
function allowsWidePixels(gl: WebGL2RenderingContext, renderer: WebGLRenderer): boolean {
  const probe = createTarget(1, 1, { count: 4, type: FloatType });
  const before = renderer.getRenderTarget();
  renderer.setRenderTarget(probe);
  const status = gl.checkFramebufferStatus(gl.FRAMEBUFFER);
  renderer.setRenderTarget(before);
  probe.dispose();
  return status === gl.FRAMEBUFFER_COMPLETE;
}

/** The one way that passes draw with a three.js renderer, which stays its maker's to dispose of. */
export class Device {
  /** How many targets of four 32-bit numbers a pass can draw into at once. */
  readonly wideTargets: 0 | 2 | 4;
  /** Whether a CPU stands in for the GPU. */
  readonly software: boolean;
  private readonly gl: WebGL2RenderingContext;
  private failure: string | undefined;
  /** How many draws and compilations it has been asked for. */
  private asked = 0;
  private readonly camera = new Camera();
  private readonly mesh = new Mesh();
  private readonly cover = new BufferGeometry();

  constructor(readonly renderer: WebGLRenderer) {
    const gl = (this.gl = renderer.getContext() as WebGL2RenderingContext);
    this.renderer.autoClear = false;
    const floats = this.renderer.extensions.has('EXT_color_buffer_float');
    if (!floats && !this.renderer.extensions.has('EXT_color_buffer_half_float')) {
      throw new Error(
        'This graphics driver cannot draw into floating-point textures, which Pelage needs to show fur. Try updating it, or another browser. Opening, saving and exporting still work.',
      );
    }
    this.wideTargets = !floats ? 0 : allowsWidePixels(gl, renderer) ? 4 : 2;
    renderer.debug.onShaderError = (_, program, ...shaders) => {
      console.error(gl.getProgramInfoLog(program), ...shaders.map((shader) => gl.getShaderInfoLog(shader)));
      this.failure ??= 'The graphics driver could not compile a shader.';
    };
    const info = gl.getExtension('WEBGL_debug_renderer_info');
    const name = String(gl.getParameter(info ? info.UNMASKED_RENDERER_WEBGL : gl.RENDERER));
    this.software = /swiftshader|llvmpipe|software|basic render/i.test(name);
    this.mesh.frustumCulled = false;
    this.renderer.sortObjects = false;
    this.cover.setAttribute(
      'position',
      new BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3),
    );
  }

  /** The most precise type that this many targets of one pass can have. */
  floatTypeFor(targets: number): TextureDataType {
    return targets <= this.wideTargets ? FloatType : HalfFloatType;
  }

  /** Draws into a target, or the canvas. With no geometry it covers the whole of it. */
  draw(
    target: WebGLRenderTarget | null,
    material: Material | Material[],
    geometry = this.cover,
    layer = 0,
  ): void {
    this.asked++;
    this.mesh.geometry = geometry;
    this.mesh.material = material;
    this.renderer.setRenderTarget(target, layer);
    this.renderer.render(this.mesh, this.camera);
  }

  /** Compiles programs without blocking the page. three shares each with any later material that has the same source. */
  async compile(what: readonly Material[] | Scene): Promise<void> {
    const { renderer } = this;
    const meshes =
      what instanceof Scene
        ? what
        : new Scene().add(...what.map((material) => new Mesh(this.cover, material)));
    // three's own materials are compiled for the target in use, and are drawn on the canvas.
    renderer.setRenderTarget(null);
    const known = new Set(renderer.info.programs);
    const compiled = renderer.compileAsync(meshes, this.camera);
    const fresh = renderer.info.programs?.filter((program) => !known.has(program)) ?? [];
    this.asked++;
    await compiled;
    // Where the driver cannot be asked, that has not waited. A fast GPU may never be idle, but then its queue is short.
    for (let tries = 0; tries < TRIES_FOR_A_GAP && !(await this.finished()); tries++);
    if (this.gl.isContextLost()) return;
    // Otherwise a program's first draw asks for its uniforms, and the page waits for all that is ahead in the queue.
    for (const program of fresh) if (renderer.info.programs?.includes(program)) program.getUniforms();
  }

  /** Clears to transparent black, and the depth to far. */
  clear(target: WebGLRenderTarget | null): void {
    this.renderer.setRenderTarget(target);
    this.renderer.setClearColor(0, 0);
    this.renderer.state.buffers.color.setMask(true);
    this.renderer.state.buffers.depth.setMask(true);
    this.renderer.clear();
  }

  /** Resolves once the GPU has done all that it was asked to, without blocking the page. False if it has been given more since. */
  async finished(): Promise<boolean> {
    const { gl, asked } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!fence) return true;
    gl.flush();
    while (!gl.isContextLost() && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) {
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
    gl.deleteSync(fence);
    return asked === this.asked;
  }

  /** Throws if anything that was asked of the GPU has failed. It waits for the driver, so call it after `finished`. */
  check(): void {
    const { gl } = this;
    if (gl.isContextLost()) this.failure ??= 'The graphics driver restarted.';
    for (let kind = 0, code; kind < ERROR_KINDS && (code = gl.getError()); kind++)
      this.failure ??= FAILURES[code];
    if (this.failure) throw new Error(this.failure);
  }
}
