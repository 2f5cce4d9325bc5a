import { PerspectiveCamera } from 'three';
import type { Project } from '../../core/document/project';
import { DEFAULT_SCENE } from '../../core/document/scene';
import { blankPreview } from '../../core/shells/blank-preview';
import type { Device } from '../../render/device';
import { FrameAccumulator } from '../../render/frame-accumulator';
import { ProjectScene } from '../../render/project-scene';

/**
 * Draws a frame of nothing while a worker prepares the first model. A driver finishes compiling a shader only when it
 * is first drawn with, and this is time that would be spent waiting.
 */
export function rehearse(device: Device, { grooms: [first], ...project }: Project): void {
  const options = { size: 1, mode: 'texel', isSketch: true } as const;
  const scene = new ProjectScene(device, {
    mesh: project.model.mesh,
    options,
    preview: blankPreview(),
    pictures: [],
  });
  const frames = new FrameAccumulator(device);
  scene.show(
    { ...project, grooms: [{ ...first, groom: { ...first.groom, volumes: [] } }] },
    first.id,
    DEFAULT_SCENE,
  );
  frames.add(scene, new PerspectiveCamera(), {
    layers: 2,
    detail: !device.software,
    resolution: 1,
    sample: null,
    weight: 1,
  });
  frames.show(null, null);
  device.renderer.getContext().flush();
  for (const used of [frames, scene]) used.dispose();
}
