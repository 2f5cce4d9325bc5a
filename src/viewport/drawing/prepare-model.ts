import type { Device } from '../../render/device';
import { compileFirstPrograms } from '../../render/first-programs';
import { decodePictures, decodeRelief } from '../../render/model-textures';
import type { PreparedModel, ProjectScene } from '../../render/project-scene';
import { patternsOf } from '../../render/shells/hair-textures';
import { notify, useActivity } from '../../state/activity';
import { derive } from '../../state/derived/derive';
import { useDocument } from '../../state/document';
import type { RunJob } from '../../state/ports/platform';
import { useView } from '../../state/view';

/** A phone has less memory to spare, and a CPU that stands in for the GPU has less time. */
const chooseMapSize = (software: boolean): number =>
  software || Math.min(screen.width, screen.height) < 500 ? 512 : 1024;

/** The very first frame has no picture to stand in for it, so it is drawn from small maps. */
const SKETCH_SIZE = 128;

function reportUnreadable({ mesh, pictures }: PreparedModel): void {
  const names = mesh.materials.flatMap(({ texture }, i) => (texture && !pictures[i] ? [texture.name] : []));
  if (names.length === 0) return;
  notify(
    'warning',
    `${[...new Set(names)].join(', ')}: this browser cannot read the picture, so it does not colour the fur. Save it as PNG or JPEG.`,
  );
}

/** Prepares the document's mesh for drawing, now and whenever it changes. */
export function prepareModels(
  run: RunJob,
  deviceOf: () => Device,
  whileWaiting: () => void,
  onModel: (model: PreparedModel) => void,
): void {
  let sketch: PreparedModel | undefined;
  const { update } = derive({
    watch: [useDocument, useView],
    inputs() {
      const { active } = useDocument.getState();
      const keepVertices = useView.getState().scene.engine?.perVertex ?? false;
      const size = useActivity.getState().frame ? chooseMapSize(deviceOf().software) : SKETCH_SIZE;
      return active ? { mesh: active.mesh, keepVertices, size } : undefined;
    },
    label: ({ mesh }) => `Growing fur on ${mesh.name}`,
    cancellable: false,
    async run({ mesh, keepVertices, size }, { signal }) {
      const options = { size, mode: 'texel', keepVertices, isSketch: size === SKETCH_SIZE } as const;
      if (sketch?.mesh === mesh && sketch.options.keepVertices === keepVertices) {
        const model = sketch;
        const atlas = await run('prepareAtlas', [mesh, size, model.preview.space], { signal });
        return { ...model, options, preview: { ...model.preview, atlas } };
      }
      setTimeout(() => {
        const look = useDocument.getState().project?.grooms[0].groom.look;
        if (look) patternsOf(look.seed, look.guardHairs);
        whileWaiting();
      });
      const [preview, pictures, relief] = await Promise.all([
        run('preparePreview', [mesh, options], { signal }),
        decodePictures(mesh),
        decodeRelief(mesh),
        mesh.materials.some(({ normalMap, roughnessMap }) => normalMap ?? roughnessMap) &&
          compileFirstPrograms(deviceOf(), 'relief'),
      ]);
      return { mesh, options, preview, pictures, relief };
    },
    deliver(model) {
      sketch = model.options.isSketch ? model : undefined;
      if (!sketch) reportUnreadable(model);
      onModel(model);
    },
  });
  useActivity.subscribe(({ frame }, before) => frame && !before.frame && update());
}

/** Prepares strands, and the maps' points for baking by the face, when a scene first wants them. Update both in each frame. */
export function prepareSceneParts(
  run: RunJob,
  sceneOf: () => ProjectScene | undefined,
  redraw: () => void,
): { update(): void }[] {
  const part = (
    wants: 'wantsStrands' | 'wantsFaceSheets',
    label: string,
    prepare: (scene: ProjectScene) => Promise<void>,
  ): { update(): void } =>
    derive({
      inputs: () => (sceneOf()?.[wants] ? sceneOf() : undefined),
      key: (scene) => [scene],
      label,
      cancellable: false,
      run: (scene) => prepare(scene).then(redraw),
    });
  return [
    part('wantsStrands', 'Growing strands', (scene) =>
      scene.loadStrands(run('prepareStrands', [scene.mesh])),
    ),
    derive({
      inputs() {
        const [scene, work] = [sceneOf(), sceneOf()?.strandWork];
        return scene && work && { scene, work };
      },
      policy: 'finish',
      label: 'Growing strands',
      cancellable: false,
      async run({ scene, work }) {
        // Work that waited its turn has often been done by the one before.
        if (work === work.layer.waiting) await scene.finishStrands(work, (args) => run('layOutBranch', args));
        redraw();
      },
    }),
    part('wantsFaceSheets', 'Baking by the face', async (scene) => {
      const sheets = run('preparePreview', [scene.mesh, { ...scene.options, mode: 'face' }]);
      scene.setFaceSheets((await Promise.all([sheets, compileFirstPrograms(scene.device, 'faces')]))[0]);
    }),
  ];
}
