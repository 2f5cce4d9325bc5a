// The page that comes with a model that is shipped for the web. It is also a whole example of the runtime in use.
import {
  AnimationMixer,
  Box3,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  ShadowMaterial,
  Timer,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { addFur } from '../index';

function addStage(scene: Scene, box: Box3): void {
  const [size, middle] = [box.getSize(new Vector3()).length(), box.getCenter(new Vector3())];
  const key = new DirectionalLight(0xfff6ec, 3);
  key.position
    .set(0.1, 0.9, 1)
    .multiplyScalar(size * 2)
    .add(middle);
  key.castShadow = true;
  key.shadow.mapSize.setScalar(2048);
  key.shadow.radius = 6;
  key.shadow.normalBias = size * 0.004;
  Object.assign(key.shadow.camera, {
    left: -size,
    right: size,
    top: size,
    bottom: -size,
    near: size,
    far: size * 6,
  });
  const rim = new DirectionalLight(0xe0e8ff, 1.2);
  rim.position.set(-0.2, 0.5, -1).multiplyScalar(size).add(middle);
  for (const { target } of [key, rim])
    scene.add(target.translateX(middle.x).translateY(middle.y).translateZ(middle.z));
  const ground = new Mesh(
    new PlaneGeometry(size * 8, size * 8).rotateX(-Math.PI / 2),
    new ShadowMaterial({ opacity: 0.35, depthWrite: false }),
  );
  ground.position.set(middle.x, box.min.y, middle.z);
  ground.receiveShadow = true;
  ground.renderOrder = -1;
  scene.add(key, rim, ground, new HemisphereLight(0xe6eeff, 0xb8aa9e, 1.7));
}

async function play(canvas: HTMLCanvasElement, form: HTMLFormElement, model: string): Promise<void> {
  const gltf = await new GLTFLoader().loadAsync(`data:model/gltf-binary;base64,${model}`);
  gltf.scene.traverse((object) => Object.assign(object, { castShadow: true, receiveShadow: true }));
  const box = new Box3().setFromObject(gltf.scene);
  // With one animal to draw, it can have the viewport's full shading from much further off.
  const fur = await addFur(gltf, { detail: 8 });
  const scene = new Scene().add(gltf.scene);
  addStage(scene, box);

  const renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
  renderer.shadowMap.enabled = true;
  const size = box.getSize(new Vector3()).length();
  const camera = new PerspectiveCamera(30, 1, size / 50, size * 50);
  const controls = new OrbitControls(camera, canvas);
  const distance = (size * 1.7) / Math.min(1, innerWidth / innerHeight);
  camera.position.set(0.75, 0.3, 0.6).setLength(distance).add(box.getCenter(controls.target));
  const resize = (): void => {
    renderer.setDrawingBufferSize(innerWidth, innerHeight, Math.min(devicePixelRatio, 2));
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener('resize', resize);
  resize();

  const mixer = new AnimationMixer(gltf.scene);
  const clips = form.elements.namedItem('clip') as HTMLSelectElement;
  const wind = form.elements.namedItem('wind') as HTMLInputElement;
  clips.append(...gltf.animations.map(({ name }) => new Option(name)));
  clips.labels[0].hidden = clips.length === 0;
  const playClip = (): void =>
    void mixer.stopAllAction().clipAction(gltf.animations[clips.selectedIndex]).play();
  clips.addEventListener('change', playClip);
  if (clips.length > 0) playClip();

  const [timer, breeze] = [new Timer(), fur.wind.clone().normalize()];
  renderer.setAnimationLoop((time) => {
    const seconds = timer.update(time).getDelta();
    controls.update();
    mixer.update(seconds);
    fur.wind.copy(breeze).multiplyScalar(wind.valueAsNumber);
    fur.update(seconds);
    renderer.render(scene, camera);
    canvas.dataset.state = 'ready';
  });
}

const [form] = document.forms;
play(
  document.getElementsByTagName('canvas')[0],
  form,
  document.getElementById('model')?.textContent ?? '',
).catch(
  (error: unknown) =>
    (form.textContent = `The model cannot be shown. ${error instanceof Error ? error.message : ''}`),
);
