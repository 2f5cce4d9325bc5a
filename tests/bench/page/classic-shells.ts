import { BufferAttribute, BufferGeometry, CustomBlending, GLSL3, Matrix4, RawShaderMaterial } from 'three';
import { DEFAULT_LOOK } from '../../../src/core/document/look';
import { HairTextures } from '../../../src/render/shells/hair-textures';

const VERTEX = `precision highp float;
in vec3 position; in vec3 normal; in vec4 uvs; in vec2 pattern;
uniform mat4 uViewProjection; uniform float uHeight; uniform float uTime;
out vec3 vPoint; out vec3 vNormal; out vec3 vHair; out vec4 vUvs;
void main() {
  vec3 wind = vec3(0.3 + 0.15 * sin(uTime * 2.0 + position.y * 9.0), 0.0, 0.1) * uHeight;
  vPoint = position + wind * uHeight * 0.03;
  vNormal = normal; vHair = normal + wind; vUvs = vec4(uvs.xy, pattern * 9.0);
  gl_Position = uViewProjection * vec4(vPoint, 1.0);
}`;

const FRAGMENT = `precision highp float; precision highp sampler2DArray;
uniform sampler2D uTipMap; uniform sampler2D uRootMap; uniform sampler2DArray uHairs;
uniform float uHeight; uniform vec3 uEye;
in vec3 vPoint; in vec3 vNormal; in vec3 vHair; in vec4 vUvs;
out vec4 color;
void main() {
  vec4 tip = texture(uTipMap, vUvs.xy), root = texture(uRootMap, vUvs.xy);
  float t = uHeight / max(tip.a, 1e-3);
  float cover = texture(uHairs, vec3(vUvs.zw, t * 16.0)).x * root.a * step(t, 1.0);
  vec3 normal = normalize(vNormal), hair = normalize(vHair), view = normalize(uEye - vPoint);
  vec3 key = vec3(0.0, 0.6, 0.8), albedo = pow(mix(root.rgb, tip.rgb, t), vec3(2.2));
  float along = dot(hair, key), facing = smoothstep(-0.3, 1.0, dot(normal, key));
  vec2 miss = dot(hair, normalize(view + key)) + vec2(-0.08, 0.14);
  vec2 gloss = pow(max(1.0 - miss * miss, 1e-4), vec2(40.0, 10.0)) * facing * 0.2;
  float edge = 1.0 - abs(dot(normal, view));
  vec3 light = (facing * (0.8 + 0.4 * sqrt(max(1.0 - along * along, 0.0))) + mix(vec3(0.3), vec3(0.55), normal.y * 0.5 + 0.5));
  light = light * exp(-(1.0 - t) * 2.0 * (1.0 - 0.6 * albedo)) + edge * edge * t * t;
  vec3 lit = albedo * (light + gloss.y) + gloss.x * 0.4;
  color = vec4(pow(lit / (1.0 + 0.3 * lit), vec3(1.0 / 2.2)), uHeight == 0.0 ? 1.0 : min(cover * 1.5, 1.0));
}`;

/** Shells as first published: a mesh of its own for each layer, and all of the lighting at each of its pixels. */
export function classicShells(device, scene, shellMesh, { layers, length }) {
  const hair = new HairTextures();
  hair.update(DEFAULT_LOOK);
  const uniforms = {
    ...hair.uniforms,
    ...scene.active.shells.furMaps.uniforms,
    uViewProjection: { value: new Matrix4() },
    uEye: { value: null },
    uHeight: { value: 0 },
    uTime: { value: 0 },
  };
  const material = new RawShaderMaterial({
    glslVersion: GLSL3,
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    uniforms,
    blending: CustomBlending,
  });
  const meshes = Array.from({ length: layers }, (_, layer) => {
    const positions = shellMesh.positions.map(
      (value, i) => value + (shellMesh.normals[i] * length * layer) / layers,
    );
    return new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('normal', new BufferAttribute(shellMesh.normals.slice(), 3))
      .setAttribute('uvs', new BufferAttribute(shellMesh.uvs.slice(), 4))
      .setAttribute('pattern', new BufferAttribute(shellMesh.pattern.slice(), 2))
      .setIndex(new BufferAttribute(shellMesh.triangles.slice(), 1));
  });

  return (camera) => {
    camera.updateMatrixWorld();
    uniforms.uViewProjection.value.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    uniforms.uEye.value = camera.position;
    uniforms.uTime.value += 1 / 60;
    device.clear(null);
    meshes.forEach((geometry, layer) => {
      uniforms.uHeight.value = layer / layers;
      material.depthWrite = layer === 0;
      device.draw(null, material, geometry);
    });
  };
}
