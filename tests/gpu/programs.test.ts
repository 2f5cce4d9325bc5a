import { Vector2 } from 'three';
import { expect, test, vi } from 'vitest';
import { commands } from 'vitest/browser';
import { dress } from '../../scripts/studio/dress';
import { cameraAt } from '../../scripts/studio/studio';
import { drawCardMap } from '../../src/core/cards/maps';
import { createAccessory } from '../../src/core/document/accessory';
import { DEFAULT_CLOTH } from '../../src/core/document/cloth';
import { createVolume } from '../../src/core/document/create';
import { chainGraph } from '../../src/core/document/graph/default-graph';
import { STRAND_LIMITS } from '../../src/core/document/graph/limits';
import { guideThrough } from '../../src/core/document/guides';
import { preparePreview } from '../../src/core/shells/prepare';
import { readGarment } from '../../src/core/sim/cloth/garment';
import { cutPattern } from '../../src/core/sim/cloth/pattern';
import { OPERATORS } from '../../src/core/strands/operators/table';
import { makeCards } from '../../src/pipeline/cards/make-cards';
import { CardLayer } from '../../src/render/cards/card-layer';
import { ClothLayer } from '../../src/render/cloth/cloth-layer';
import { compileFirstPrograms } from '../../src/render/first-programs';
import { FrameAccumulator } from '../../src/render/frame-accumulator';
import { createLineMaterial } from '../../src/render/line-material';
import { FlatMaps } from '../../src/render/skin/flat-maps';
import { SimStrandFollower } from '../../src/render/strands/sim-strand-follower';
import { createDevice } from '../../src/viewport/drawing/create-device';
import { hooksThrough } from '../unit/strands/curve-source';
import { graphWith } from '../unit/strands/grooms';
import { poseAsOldIpad } from './drivers';
import { plane, torus } from './meshes';
import { difference, opacity, stageOf, weigh } from './stage';

const FILES = import.meta.glob<string>(['../../shaders/**/*.{vert,frag}.glsl', '!**/runtime/*'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
const STRANDS = { mode: { kind: 'strands' } };
const graph = graphWith([{ id: 'curl', kind: 'curl' }], { count: 2000, points: 12 });

function deviceWith(change) {
  const canvas = document.createElement('canvas');
  change(canvas.getContext('webgl2', { antialias: false, alpha: false }));
  return createDevice(canvas);
}
const softwareDevice = () => Object.assign(createDevice(), { software: true });

/** A path at all its limits, with a driver in each map of the field and each custom channel in a map of its own. */
function heaviestGroom() {
  const channels = Array.from({ length: STRAND_LIMITS.channels * 4 }, (_, i) => ({
    name: `m${i}`,
    base: 0.5,
  }));
  const drivers = ['length', 'density', 'scraggle', 'clumping', 'curl', 'width', 'stiffness', 'inclination'];
  drivers.push(...channels.filter((_, i) => i % 4 === 0).map(({ name }) => name));
  const others = Object.keys(OPERATORS).filter((kind) => kind !== 'clump');
  const nodes = Array.from({ length: STRAND_LIMITS.operators }, (_, i) => ({
    id: `n${i}`,
    kind: i < STRAND_LIMITS.clumps ? 'clump' : others[i % others.length],
    parameters: { amount: { value: 0.3, driver: drivers[i % drivers.length] } },
  }));
  return { channels, graph: graphWith(nodes, { count: 300, points: 3 }) };
}

/** Draws each thing that can be drawn, in each way. */
async function drawEverything(device) {
  const mesh = plane(4);
  const { scene, groom, run } = await stageOf(mesh, device);
  const frames = new FrameAccumulator(device);
  frames.resize(16, 16);
  const draw = (detail = true) =>
    frames.add(scene, cameraAt({}), { layers: 8, detail, sample: 0, resolution: 1, weight: 1 });
  const show = (settings, rest = {}) => {
    groom({}, { graph, settings, ...rest });
    draw();
  };
  await scene.loadStrands();
  show({ ground: true }, { furless: ['left'] });
  draw(false);
  const points = [
    [0, 0, 0],
    [0, 1, 0],
  ];
  show({}, { volumes: [createVolume({ shape: 'tube', points, radii: [0.01, 0.01], whisker: true })] });
  run(0.1);
  frames.show(null, null);
  const density = { kind: 'attribute', id: 'density' };
  show({ mode: density });
  await new FlatMaps(device).read(scene.active.shells.furMaps.maps, scene.active.groomed.groom, density);
  device.draw(null, createLineMaterial('seen', 1, new Vector2(1, 1)));
  show({ ...STRANDS, strands: { ...scene.settings.strands, style: 'lines' } }, { graph: hooksThrough([]) });
  const nodes = ['mesh', 'guides', 'output'].map((kind) => ({ id: kind, kind, parameters: { count: 300 } }));
  show(STRANDS, { graph: chainGraph(nodes), guides: [guideThrough(points)] });
  show({ ...STRANDS }, heaviestGroom());
  const { cards } = await makeCards(
    [{ ...scene.active.groomed, groom: { ...scene.active.groomed.groom, graph } }],
    { triangles: 40, size: 256, count: 50 },
  );
  scene
    .layerOf(CardLayer)
    .show({ ...cards, level: cards.levels[0], pixels: drawCardMap(cards.atlas, 'color') });
  show({ mode: { kind: 'cards' }, cards: { level: 0, besideStrands: true } });

  show(STRANDS);
  const lid = createAccessory({ ...mesh, positions: mesh.positions.map((x, i) => (i % 3 === 1 ? 0.04 : x)) });
  const accessory = { ...lid, cloth: { ...DEFAULT_CLOTH, form: 'yarn' } };
  const garment = readGarment(accessory, scene.space.unit);
  const pattern = cutPattern(garment, () => [0, 1, 0]);
  const worn = { accessory, garment, pattern, particles: pattern.positions };
  scene.layerOf(ClothLayer).show([worn], [], () => undefined);
  dress(scene, [lid]);
  scene.active.strands.deformWith('follow', new SimStrandFollower(device, mesh, 1));
  draw();
  scene.setFaceSheets(await preparePreview(mesh, { ...scene.options, mode: 'face' }));
  show({}, { bakeMode: 'face' });
  device.check();
}

// The limits on samplers and draw buffers are held by setup.ts, for each program that is linked.
test("every shader links within WebGL2's minimums, and every pass fits an older iPad", async () => {
  const compiled = vi.spyOn(WebGL2RenderingContext.prototype, 'shaderSource');
  const device = deviceWith(poseAsOldIpad);
  await drawEverything(device);
  // What is compiled ahead for the later parts is just what they draw with.
  const drawn = device.renderer.info.programs.length;
  for (const part of ['cards', 'solids', 'cloth', 'faces']) await compileFirstPrograms(device, part);
  expect(device.renderer.info.programs.slice(drawn).map(({ name }) => name)).toEqual([]);
  const sources = [...new Set(compiled.mock.calls.map(([, source]) => source))];
  compiled.mockRestore();
  const tail = (source) => source.slice(source.lastIndexOf('void main'));
  const unused = Object.keys(FILES).filter(
    (path) => !sources.some((each) => each.includes(tail(FILES[path]))),
  );
  expect(unused).toEqual([]);
  // For glslangValidator, in .ci/run.
  for (const [i, source] of sources.entries()) {
    const stage = source.includes('gl_Position') ? 'vert' : 'frag';
    await commands.writeFile(`node_modules/.cache/pelage-shaders/${i}.${stage}`, source);
  }
});

test.each([
  ['an older iPad', () => deviceWith(poseAsOldIpad), 0.15],
  ['a software renderer', softwareDevice, 0.3],
])('%s shows the fur and strands that a GPU does', async (_, makeDevice, steps) => {
  const stages = [await stageOf(torus(32, 16)), await stageOf(torus(32, 16), makeDevice())];
  expect(stages[0].scene.device).toMatchObject({ software: false, wideTargets: 4 });
  for (const settings of [{}, STRANDS]) {
    const pictures = [];
    for (const { groom, run, picture } of stages) {
      groom({ length: 1, inclination: 0.4, clumping: 0.5 }, { graph, settings });
      run(0.3, { wind: { strength: 1, azimuth: 0, gusts: 0.5 } });
      pictures.push(await picture({ distance: 2.2 }));
    }
    expect(weigh(pictures[0], opacity).total).toBeGreaterThan(1000);
    expect(difference(...pictures)).toBeLessThan(steps);
  }
});

test("fur's first frames compile nothing that was not compiled beforehand", async () => {
  const device = createDevice();
  await compileFirstPrograms(device);
  const names = () => device.renderer.info.programs.map(({ name }) => name);
  const before = names();
  // The page would wait for the answer behind all the work in the queue.
  const asked = vi.spyOn(device.renderer.getContext(), 'getActiveUniform');
  const { scene, groom, run } = await stageOf(plane(4), device);
  const frames = new FrameAccumulator(device);
  groom({}, { settings: { ground: true }, furless: ['left'] });
  run(0.1);
  for (const sample of [null, 0])
    frames.add(scene, cameraAt({}), { layers: 8, detail: sample === 0, sample, resolution: 1, weight: 1 });
  frames.show(null, null);
  expect(names()).toEqual(before);
  expect(asked).not.toHaveBeenCalled();
});

test('the device tells whether it was given more to do while it was waited for', async () => {
  const device = createDevice();
  const frames = new FrameAccumulator(device);
  const overtaken = device.finished();
  frames.show(null, null);
  expect([await overtaken, await device.finished()]).toEqual([false, true]);
});
