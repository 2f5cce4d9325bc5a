import { Color, Scene, WebGLRenderer } from 'three';
import { loadShipped, shipForThree, studioLights } from '../../../scripts/studio/runtime-stage';
import { cameraAt } from '../../../scripts/studio/studio';
import { DEFAULT_VALUES } from '../../../src/core/document/attributes';
import { createGroom } from '../../../src/core/document/create';
import { measureBounds } from '../../../src/core/geometry/mesh/bounds';
import { addFur } from '../../../src/runtime';
import { babylonShells } from './babylon-shells';
import { createCanvas, FUR, HEIGHT, takeTurns, VIEWS, WIDTH } from './shell-contest';
import { meshOf } from './timing';

/** The triangles that the runtime draws in this view. */
function watchShells(gltf, draw) {
  let drawn;
  for (const mesh of gltf.scene.children.filter((child) => child.material?.defines?.SLABS))
    mesh.onAfterRender = (_renderer, _scene, _camera, { instanceCount, drawRange, index, attributes }) => {
      if (instanceCount === 0) return;
      const triangles = index.array.slice(drawRange.start, drawRange.start + drawRange.count);
      drawn = { triangles, attributes, isDetailed: 'DETAIL' in mesh.material.defines };
    };
  draw();
  for (const mesh of gltf.scene.children) mesh.onAfterRender = () => {};
  return drawn;
}

let frame;

export async function compareRuntime(files) {
  const mesh = await meshOf(files);
  const { center, diagonal } = measureBounds(mesh);
  const base = { ...DEFAULT_VALUES, length: 1, clumping: 0.3, scraggle: 0.1 };
  const file = await shipForThree(
    [{ mesh, groom: createGroom(FUR.length * diagonal, { base }), images: [] }],
    1024,
  );
  const gltf = await loadShipped(file);
  const fur = await addFur(gltf, { layers: FUR.layers });
  gltf.scene.scale.setScalar(1 / diagonal);
  gltf.scene.position.fromArray(center).divideScalar(-diagonal);
  const renderer = new WebGLRenderer({ canvas: createCanvas() });
  const { growth } = file.json.extensions.PELAGE_fur.grooms[0].springs;
  const normals = await gltf.parser.getDependency('accessor', growth);

  const results = {};
  for (const [name, viewpoint] of Object.entries(VIEWS)) {
    const camera = cameraAt(viewpoint, WIDTH / HEIGHT);
    const scene = new Scene().add(gltf.scene, ...studioLights(camera));
    scene.background = new Color().setRGB(0.2, 0.21, 0.24, 'srgb');
    const draw = () => {
      fur.update(1 / 60);
      renderer.render(scene, camera);
    };
    const { triangles, attributes, isDetailed } = watchShells(gltf, draw);
    const { position, spring, uvs } = attributes;
    const surface = {
      triangles,
      positions: position.array,
      normals: position.array.map((_, at) => normals.getComponent(spring.getX(Math.floor(at / 3)), at % 3)),
      uvs: new Float32Array(uvs.count * 4).map((_, at) => uvs.getComponent(at >> 2, at & 1)),
    };
    const theirs = createCanvas();
    const contest = takeTurns(camera, [
      { name: 'pelage', canvas: renderer.domElement, draw },
      { name: 'babylon', canvas: theirs, draw: await babylonShells(theirs, surface, FUR) },
    ]);
    results[name] = { results: contest, isDetailed, triangles: triangles.length / 3 };
    frame = draw;
  }
  renderer.setSize(32, 18);
  return results;
}

/** For the heap profiler. */
export function drawFrames(count) {
  for (let i = 0; i < count; i++) frame();
}
