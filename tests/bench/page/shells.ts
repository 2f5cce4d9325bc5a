import { showGrooms, cameraAt, prepareModel } from '../../../scripts/studio/studio';
import { DEFAULT_VALUES } from '../../../src/core/document/attributes';
import { createGroom } from '../../../src/core/document/create';
import { DEFAULT_SCENE, LIGHTINGS } from '../../../src/core/document/scene';
import { createDevice } from '../../../src/viewport/drawing/create-device';
import { FrameAccumulator } from '../../../src/render/frame-accumulator';
import { ProjectScene } from '../../../src/render/project-scene';
import { babylonShells } from './babylon-shells';
import { classicShells } from './classic-shells';
import { createCanvas, FUR, HEIGHT, takeTurns, VIEWS, WIDTH } from './shell-contest';
import { meshOf } from './timing';

export async function compareShells(files) {
  const model = await prepareModel(await meshOf(files));
  const { shellMesh } = model.preview;
  const [ours, theirs] = [createCanvas(), createCanvas()];
  const device = createDevice(ours);
  const scene = new ProjectScene(device, model);
  const frames = new FrameAccumulator(device);
  frames.resize(WIDTH, HEIGHT);
  const base = { ...DEFAULT_VALUES, length: 1, clumping: 0.3, scraggle: 0.1 };
  showGrooms(scene, [createGroom(FUR.length * model.preview.space.unit, { base })], [], {
    ...DEFAULT_SCENE,
    ground: false,
  });

  const pelage = (camera) => {
    scene.advance(1 / 60, {
      wind: DEFAULT_SCENE.wind,
      pointer: null,
    });
    frames.add(scene, camera, { layers: FUR.layers, detail: true, resolution: 1, sample: null, weight: 1 });
    frames.show(null, LIGHTINGS.studio.backdrop);
  };
  const contenders = [
    { name: 'pelage', canvas: ours, draw: pelage },
    { name: 'babylon', canvas: theirs, draw: await babylonShells(theirs, shellMesh, FUR) },
    { name: 'classic', canvas: ours, draw: classicShells(device, scene, shellMesh, FUR) },
  ];

  const compare = (viewpoint) => ({
    triangles: shellMesh.triangles.length / 3,
    results: takeTurns(cameraAt(viewpoint, WIDTH / HEIGHT), contenders),
  });
  return Object.fromEntries(Object.entries(VIEWS).map(([name, viewpoint]) => [name, compare(viewpoint)]));
}
