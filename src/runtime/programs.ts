import {
  MeshStandardMaterial,
  NoBlending,
  ShaderMaterial,
  SRGBColorSpace,
  UniformsLib,
  UniformsUtils,
  type RawShaderMaterial,
  type ShaderMaterialParameters,
} from 'three';
import { ShaderLibrary, SHARED_DEFINES, type Defines, type Uniforms } from '../render/shader-library';

const library = new ShaderLibrary(
  import.meta.glob<string>(
    [
      '../../shaders/{common,runtime,shells}/*.glsl',
      '../../shaders/{scene/view,scene/depth.frag,skin/coat-floor}.glsl',
      '!../../shaders/shells/{fur-maps,light,tint,visibility}.frag.glsl',
      '!../../shaders/shells/whisker.*',
    ],
    { query: '?raw', import: 'default', eager: true },
  ),
);

const OFF_SCREEN = { depthTest: false, depthWrite: false, blending: NoBlending };

/** Runs a fragment shader on every texel of a target. */
export const createPass = (fragment: string, uniforms: Uniforms, defines?: Defines): RawShaderMaterial =>
  library.createProgram('runtime/cover', fragment, uniforms, { defines: { ...defines, RUNTIME: 1 } });

export const createSkinPass = (uniforms: Uniforms): ShaderMaterial =>
  new ShaderMaterial({
    name: 'runtime/skin',
    vertexShader: library.load('runtime/skin.vert.glsl'),
    fragmentShader: library.load('runtime/skin.frag.glsl'),
    defines: { ...SHARED_DEFINES },
    uniforms,
    ...OFF_SCREEN,
  });

/** Only three's own materials are given the scene's environment, so this one stands in for one of those. */
export function createLightPass(uniforms: Uniforms): MeshStandardMaterial {
  const material = new MeshStandardMaterial({ name: 'runtime/light', fog: false, ...OFF_SCREEN });
  material.defines = { ...SHARED_DEFINES, RUNTIME: 1 };
  material.onBeforeCompile = (program) => {
    program.vertexShader = library.load('runtime/light.vert.glsl');
    // Older versions of three keep their lookup of the environment apart.
    const lookup = /#include <cube_uv\w+>/.exec(program.fragmentShader)?.[0] ?? '';
    program.fragmentShader = library
      .load('runtime/light.frag.glsl')
      .replace('#include <common>', `$&\n${lookup}`);
    Object.assign(program.uniforms, uniforms);
  };
  return material;
}

/** One of the viewport's shaders, with its `main` called from ours. three declares the position and the output. */
const host = (file: string, stage: 'vert' | 'frag'): string =>
  library
    .load(`${file}.${stage}.glsl`, `runtime/hosted.${stage}.glsl`)
    .replace('void main()', 'void shade()')
    .replace('in vec3 position;', '')
    .replace('out vec4 color;', 'vec4 color;');

/** A material for the scene, with its fog, tone mapping, clipping planes and depth. */
export function createHosted(
  vertex: string,
  fragment: string,
  uniforms: Uniforms,
  { defines, ...state }: ShaderMaterialParameters = {},
): ShaderMaterial {
  const material = new ShaderMaterial({
    name: vertex,
    vertexShader: host(vertex, 'vert'),
    fragmentShader: host(fragment, 'frag'),
    defines: { ...SHARED_DEFINES, RUNTIME: 1, ...defines },
    uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...uniforms },
    ...{ fog: true, clipping: true, transparent: true, depthWrite: false, forceSinglePass: true },
    ...state,
  });
  material.onBeforeCompile = (program) => {
    if (program.outputColorSpace === SRGBColorSpace)
      program.fragmentShader = `#define SRGB_OUTPUT\n${program.fragmentShader}`;
  };
  return material;
}
