import { showGrooms, cameraAt, prepareModel } from '../../../scripts/studio/studio';
import { compileField } from '../../../src/core/field/compile';
import { DEFAULT_SCENE } from '../../../src/core/document/scene';
import type { NodeKind } from '../../../src/core/strands/graph/nodes';
import { planStrands } from '../../../src/core/strands/plan';
import { createDevice } from '../../../src/viewport/drawing/create-device';
import { FrameAccumulator } from '../../../src/render/frame-accumulator';
import { ProjectScene } from '../../../src/render/project-scene';
import { Grower } from '../../../src/render/strands/grower';
import { ball, clumped, groomThrough, RUNS } from '../hair-scene';
import { time } from './timing';

export function timeClumpEdit(): number {
  const device = createDevice();
  const mesh = ball();
  const grower = new Grower(device, mesh);
  let edits = 0;
  return time(device.renderer.getContext(), RUNS, () => {
    const groom = clumped(edits++);
    grower.grow(planStrands(groom).branches, groom, compileField(groom, mesh.parts));
  });
}

/** Counts what is asked of WebGL itself, less what is deleted. Returns a function that gives the total in MiB. */
function watchMemory(gl: WebGL2RenderingContext): () => number {
  const sizes = new Map<unknown, number>();
  const bytesOf = new Map<number, number>([
    [gl.RGBA32F, 16],
    [gl.RGBA32UI, 16],
    [gl.RGBA16F, 8],
    [gl.RGBA16UI, 8],
    [gl.RG32F, 8],
    [gl.RGBA8, 4],
    [gl.RG16UI, 4],
    [gl.DEPTH_COMPONENT24, 4],
    [gl.DEPTH_COMPONENT16, 2],
    [gl.R16F, 2],
    [gl.RG8, 2],
    [gl.R8, 1],
  ]);
  const note = (binding: number, format: number, texels: number): unknown =>
    sizes.set(gl.getParameter(binding), (bytesOf.get(format) ?? NaN) * texels);
  const bindingOf = (kind: number): number =>
    kind === gl.TEXTURE_3D ? gl.TEXTURE_BINDING_3D : gl.TEXTURE_BINDING_2D_ARRAY;
  const watchers: Record<string, (...args: number[]) => unknown> = {
    texStorage2D: (_, __, format, width, height) => note(gl.TEXTURE_BINDING_2D, format, width * height),
    texImage2D: (_, __, format, width, height) => note(gl.TEXTURE_BINDING_2D, format, width * height),
    texStorage3D: (kind, _, format, x, y, z) => note(bindingOf(kind), format, x * y * z),
    texImage3D: (kind, _, format, x, y, z) => note(bindingOf(kind), format, x * y * z),
    renderbufferStorage: (_, format, width, height) => note(gl.RENDERBUFFER_BINDING, format, width * height),
    bufferData: (_, data) => sizes.set(data, (data as unknown as Uint8Array).byteLength),
    deleteTexture: (texture) => sizes.delete(texture),
  };
  for (const [name, watch] of Object.entries(watchers)) {
    const original = Reflect.get(gl, name).bind(gl);
    Reflect.set(gl, name, (...args: number[]) => (watch(...args), original(...args)));
  }
  return () => [...sizes.values()].reduce((a, b) => a + b, 0) / 2 ** 20;
}

/** All that a scene gains by showing strands, with their attractors, shadow maps and index buffers. */
export async function measureMemory(): Promise<Record<string, number>> {
  const device = createDevice();
  const scene = new ProjectScene(device, await prepareModel(ball(), 128));
  const frames = new FrameAccumulator(device);
  const six: NodeKind[] = ['bend', 'clump', 'noise', 'curl', 'gravity', 'width'];
  const show = (kinds: NodeKind[], kind: 'fur' | 'strands'): void => {
    const groom = groomThrough(
      kinds.map((each, i) => ({ id: `${i}`, kind: each })),
      500_000,
      5,
    );
    showGrooms(scene, [groom], [], { ...DEFAULT_SCENE, mode: { kind } });
    frames.add(scene, cameraAt({}), { layers: 8, detail: true, sample: 0, resolution: 1, weight: 1 });
  };
  frames.resize(64, 64);
  show(six, 'fur');
  await scene.loadStrands();
  const total = watchMemory(device.renderer.getContext() as WebGL2RenderingContext);
  show(six, 'strands');
  const sixOperators = total();
  show([...six, 'bend', 'noise', 'curl', 'strays', 'cut', 'width'], 'strands');
  return { sixOperators, twelveOperators: total() };
}
