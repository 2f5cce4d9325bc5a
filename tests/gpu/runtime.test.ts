import {
  BoxGeometry,
  Box3,
  Color,
  DataTexture,
  EquirectangularReflectionMapping,
  Fog,
  HalfFloatType,
  Mesh,
  OrthographicCamera,
  PlaneGeometry,
  PointLight,
  Raycaster,
  ReinhardToneMapping,
  NoToneMapping,
  ShadowMaterial,
  SpotLight,
  Vector3,
  WebGLRenderTarget,
} from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadShipped } from '../../scripts/studio/runtime-stage';
import { cameraAt } from '../../scripts/studio/studio';
import { srgbToLinear } from '../../src/core/base/color';
import { addFur } from '../../src/runtime';
import { plane } from './meshes';
import { COAT, renderer, ring, sceneOf, shipRing, VIEW } from './runtime-stage';
import { brightness, difference, opacity, SIZE, stageOf, weigh } from './stage';

const file = await shipRing();
const area = (pixels) => weigh(pixels, opacity).total;
/** From 0 to 1, over what is drawn. */
const meanColor = (pixels) =>
  [0, 1, 2].map(
    (k) => weigh(pixels, (_, at) => (pixels[at + k] / 255) * opacity(pixels, at)).total / area(pixels),
  );
const light = (pixels) =>
  weigh(pixels, (_, at) => brightness(pixels, at) * opacity(pixels, at)).total / area(pixels);

function overlap(a, b) {
  const sum = (pick) => weigh(a, (_, at) => pick(opacity(a, at), opacity(b, at))).total;
  return sum(Math.min) / sum(Math.max);
}

test.each([0, 100])("with detail %d, it has the viewport's outline and colour", async (detail) => {
  const viewport = await stageOf(ring());
  viewport.groom(COAT, { settings: { gravity: 0.3 } });
  const expected = await viewport.picture(VIEW);
  const { picture, fur } = await sceneOf(file, { detail });
  const shown = picture();
  expect(overlap(shown, expected)).toBeGreaterThan(0.9);
  expect(meanColor(shown)[0]).toBeGreaterThan(0.4);
  meanColor(expected).forEach((value, k) => expect(Math.abs(meanColor(shown)[k] - value)).toBeLessThan(0.05));
  fur.dispose();
  expect(overlap(picture(), expected)).toBeLessThan(0.75);
});

test('a joint, a morph target and the whole model each carry the fur', async () => {
  const { picture, skin, gltf, lights } = await sceneOf(file, { detail: 100 });
  lights[1].groundColor.copy(lights[1].color);
  lights[0].visible = false;
  const rest = picture();
  const follower = cameraAt(VIEW);
  const followedBy = (matrix) => {
    follower.copy(cameraAt(VIEW)).applyMatrix4(matrix);
    return picture(follower);
  };
  // The hair leans one way, which shows if it does not turn with its skin.
  for (const carrier of [skin.skeleton.bones[0], gltf.scene]) {
    carrier.position.set(3, 1, 0);
    carrier.rotation.set(2.5, 1, 0.4);
    carrier.updateMatrix();
    expect(difference(followedBy(carrier.matrix), rest)).toBeLessThan(1.5);
    carrier.position.setScalar(0);
    carrier.quaternion.identity();
  }
  skin.morphTargetInfluences[0] = 1;
  expect(difference(picture(), rest)).toBeGreaterThan(10);
  gltf.scene.position.y = -0.2;
  expect(difference(picture(), rest)).toBeLessThan(0.5);
  skin.visible = false;
  expect(area(picture())).toBe(0);
});

test('a Z-up model in centimetres stands upright in metres', async () => {
  const { picture, gltf } = await sceneOf(await shipRing(COAT, { up: 'z', metresPerUnit: 0.01 }));
  const size = new Box3().setFromObject(gltf.scene).getSize(new Vector3());
  expect(size.y).toBeCloseTo(0.00692, 4);
  expect(size.z).toBeLessThan(0.005);
  gltf.scene.scale.setScalar(100);
  gltf.scene.rotation.x = Math.PI / 2;
  expect(overlap(picture(), (await sceneOf(file)).picture())).toBeGreaterThan(0.85);
});

test('wind and inertia swing the fur, which comes back to rest', async () => {
  const { picture, fur, gltf, camera, skin } = await sceneOf(
    await shipRing({ length: 1, stiffness: 0.2 }, { mesh: ring(plane(2)) }),
  );
  const middle = (pixels) => weigh(pixels, opacity).x;
  const rest = middle(picture());
  const right = new Vector3().setFromMatrixColumn(camera.matrixWorld, 0);
  const run = (frames, each = () => {}) => {
    for (let frame = 1; ; frame++) {
      each(frame / 20);
      fur.update(1 / 20);
      if (frame === frames) return middle(picture()) - rest;
      picture();
    }
  };
  Object.assign(fur, { gusts: 0, wind: right.clone().multiplyScalar(0.6) });
  expect(run(5)).toBeGreaterThan(1);
  fur.wind.setScalar(0);
  fur.update(60);
  expect(Math.abs(run(20))).toBeLessThan(0.3);

  // The camera goes along, so only the lag shows.
  const start = camera.position.clone();
  const speedUp = (carrier) => (seconds) => {
    carrier.position.copy(right).multiplyScalar(2 * seconds ** 2);
    camera.position.copy(start).add(carrier.position);
  };
  expect(run(5, speedUp(gltf.scene))).toBeLessThan(-1);
  fur.inertia = 0;
  gltf.scene.position.setScalar(0);
  expect(Math.abs(run(20, speedUp(skin.skeleton.bones[0])))).toBeLessThan(0.3);
});

test("it takes the scene's lamps, environment, fog and tone mapping", async () => {
  const { picture, scene, lights, camera } = await sceneOf(
    await shipRing({ length: 1, rootColor: '#cccccc', tipColor: '#cccccc' }),
  );
  const lit = picture();
  renderer.toneMapping = ReinhardToneMapping;
  const toned = light(picture());
  renderer.toneMapping = NoToneMapping;
  const linear = light(lit) ** 2.2;
  expect(Math.abs(toned - (linear / (1 + linear)) ** (1 / 2.2))).toBeLessThan(0.03);

  // A composer's buffer holds linear light.
  const target = new WebGLRenderTarget(SIZE, SIZE);
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  expect(renderer.getRenderTarget()).toBe(target);
  renderer.setRenderTarget(null);
  const pixels = await renderer.readRenderTargetPixelsAsync(
    target,
    0,
    0,
    SIZE,
    SIZE,
    new Uint8Array(SIZE * SIZE * 4),
  );
  expect(Math.abs(weigh(pixels, brightness).total / area(pixels) - srgbToLinear(light(lit)))).toBeLessThan(
    0.06,
  );

  scene.remove(...lights);
  expect(light(picture())).toBeLessThan(0.02);
  for (const lamp of [new PointLight(0x00ff00, 12), new SpotLight(0x00ff00, 12)]) {
    lamp.position.copy(camera.position);
    scene.add(lamp);
    const [red, green] = meanColor(picture());
    expect([red < 0.03, green > 0.4]).toEqual([true, true]);
    scene.remove(lamp);
  }
  const blue = new DataTexture(
    new Uint16Array(64 * 32 * 4).map((_, i) => (i % 4 > 1 ? 0x3c00 : 0)),
    64,
    32,
  );
  scene.environment = Object.assign(blue, {
    type: HalfFloatType,
    mapping: EquirectangularReflectionMapping,
    needsUpdate: true,
  });
  expect(meanColor(picture()).map((value) => Math.sign(Math.round(value * 1.2)))).toEqual([0, 0, 1]);
  scene.fog = new Fog(new Color(0xff0000), 0.1, 0.2);
  expect(meanColor(picture()).map((value) => value.toFixed(1))).toEqual(['1.0', '0.0', '0.0']);
});

test('it casts and receives shadows as its skin does', async () => {
  const { picture, scene, skin, lights, fur, gltf } = await sceneOf(file);
  const [lamp] = lights;
  renderer.shadowMap.enabled = lamp.castShadow = true;
  onTestFinished(() => void (renderer.shadowMap.enabled = false));
  lamp.position.set(0, 3, 0);
  Object.assign(lamp.shadow.camera, { left: -1, right: 1, top: 1, bottom: -1 });
  const roof = Object.assign(new Mesh(new BoxGeometry(2, 0.1, 2)), { castShadow: true });
  scene.add(roof.translateY(2));
  const open = light(picture());
  skin.receiveShadow = true;
  expect(light(picture())).toBeLessThan(open * 0.8);
  skin.castShadow = true;
  scene.remove(roof);
  expect(light(picture())).toBeGreaterThan(open * 0.93);

  const ground = Object.assign(
    new Mesh(new PlaneGeometry(2, 2).rotateX(-Math.PI / 2), new ShadowMaterial()),
    { receiveShadow: true },
  );
  scene.add(ground);
  gltf.scene.position.y = 1.5;
  const furry = area(picture());
  fur.dispose();
  expect(furry).toBeGreaterThan(area(picture()) * 1.15);
});

test('an orthographic camera sees what a long lens does', async () => {
  const { picture } = await sceneOf(file);
  const lens = Object.assign(cameraAt({ ...VIEW, distance: 30 }), { near: 28, far: 32, zoom: 30 / 2.2 });
  lens.updateProjectionMatrix();
  const half = 2.2 * Math.tan(Math.PI / 12);
  const flat = new OrthographicCamera(-half, half, half, -half, 28, 32);
  flat.applyMatrix4(lens.matrix.compose(lens.position, lens.quaternion, lens.scale));
  expect(difference(picture(flat), picture(lens))).toBeLessThan(3);
});

test('fins that lean in from beyond the edge of the view are drawn', async () => {
  const { picture, gltf, camera } = await sceneOf(file, { detail: 100 });
  // The shells' grain belongs to the screen, so it would not slide with the picture.
  gltf.scene.traverse((part) => (part.visible &&= part.material?.name !== 'shells/shell'));
  const columns = (pixels, from, count) =>
    pixels.filter((_, at) => (at >> 2) % SIZE >= from && (at >> 2) % SIZE < from + count);
  const whole = picture();
  for (const share of [0.25, 0.5, 0.75]) {
    const shift = share * SIZE;
    camera.setViewOffset(SIZE, SIZE, shift, 0, SIZE, SIZE);
    expect(difference(columns(picture(), 0, 4), columns(whole, shift, 4))).toBeLessThan(0.05);
  }
});

test('a distant animal costs less, and one out of view nothing', async () => {
  const { picture, gltf } = await sceneOf(file);
  const cost = (distance) => (picture(cameraAt({ ...VIEW, distance })), renderer.info.render.triangles);
  expect(cost(9)).toBeLessThan(cost(1) / 2.5);
  gltf.scene.position.y = 20;
  expect(cost(2)).toBe(0);
});

test('copies share their maps, move apart, and leave nothing behind', async () => {
  const { picture, scene, gltf, fur } = await sceneOf(file);
  fur.dispose();
  const copy = clone(gltf.scene);
  scene.add(copy);
  const bald = picture();
  const count = () => ({
    ...renderer.info.memory,
    objects: gltf.scene.children.length + copy.children.length,
  });
  const before = count();
  const still = { wind: new Vector3(), layers: 16 };
  const first = await addFur(gltf, still);
  const one = picture();
  const alone = count();
  const second = await addFur(gltf, { ...still, scene: copy });
  copy.getObjectByName('Hips').position.x = 5;
  expect(difference(picture(cameraAt({ ...VIEW, target: [5, 0, 0] })), one)).toBeLessThan(0.5);
  expect(count().geometries).toBe(alone.geometries);
  expect(
    new Raycaster(new Vector3(0.25, 1, 0), new Vector3(0, -1, 0))
      .intersectObject(scene)
      .map(({ object }) => object.type),
  ).toContain('SkinnedMesh');
  expect(clone(copy).getObjectsByProperty('isMesh', true)).toHaveLength(1);

  second.dispose();
  copy.getObjectByName('Hips').position.x = 0;
  expect(difference(picture(), one)).toBe(0);
  first.dispose();
  first.dispose();
  first.update(0.1);
  expect(difference(picture(), bald)).toBe(0);
  expect(count()).toEqual(before);
});

test('a frame makes nothing on the GPU, and reads nothing back', async () => {
  const { fur, scene, camera } = await sceneOf(file);
  const frame = () => (fur.update(1 / 60), renderer.render(scene, camera));
  for (let i = 0; i < 4; i++) frame();
  const names = [
    'createTexture',
    'createBuffer',
    'createFramebuffer',
    'createVertexArray',
    'createProgram',
    'bufferData',
    'readPixels',
    'getParameter',
  ];
  const spies = names.map((name) => vi.spyOn(renderer.getContext(), name));
  frame();
  expect(names.filter((_, i) => spies[i].mock.calls.length > 0)).toEqual([]);
  vi.restoreAllMocks();
});

test.each([
  [/has no fur/, (json) => delete json.extensions.PELAGE_fur],
  [/newer Pelage/, (_, fur) => (fur.version = 2)],
  [/damaged: its version/, (_, fur) => (fur.matrix[3] = null)],
  [/damaged: a part of it is missing/, (_, fur) => delete fur.grooms[0].springs],
  [/damaged: a part of it is missing/, (_, fur) => (fur.grooms[0].triangles = 9999)],
  [/damaged: a setting/, (_, fur) => (fur.grooms[0].look.sheen = 'high')],
  [/damaged: its uvs/, (_, { grooms: [{ surface }] }) => (surface.uvs = surface.tangent)],
  [/damaged: its growth are cut short/, (json, fur) => json.accessors[fur.grooms[0].springs.growth].count--],
  [/damaged: one of its anchors/, (json, fur) => json.accessors[fur.grooms[0].pieces[0].vertices].count--],
  [/damaged: one of its maps/, (json) => (json.bufferViews[json.images[0].bufferView].byteLength = 20)],
  [/at node 99, is missing/, (_, fur) => (fur.grooms[0].pieces[0].node = 99)],
  [/other vertices/, (_, fur) => fur.grooms[0].pieces[0].count++],
])('a damaged extension is refused with %s, and the scene is as it was', async (message, damage) => {
  const json = structuredClone(file.json);
  damage(json, json.extensions.PELAGE_fur);
  const gltf = await loadShipped(Object.create(file, { json: { value: json } }));
  const before = [...gltf.scene.children];
  vi.spyOn(console, 'error').mockImplementation(() => {});
  await expect(addFur(gltf)).rejects.toThrow(message);
  vi.restoreAllMocks();
  expect(gltf.scene.children).toEqual(before);
});
