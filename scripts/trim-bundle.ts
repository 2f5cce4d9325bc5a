// Build steps that keep the first screen's script within its budget.
import type { Plugin } from 'vite';

/** Features that the one three.js material in the app never has. */
const UNUSED_CHUNKS = [
  'lights_',
  'shadow',
  'transmission_',
  'iridescence',
  'cube_uv',
  'clearcoat',
  'bsdfs',
  'normal',
  'bump',
  'packing',
  'envmap',
  'lightmap',
  'aomap',
  'alpha',
  'map_',
  'uv_',
  'morph',
  'skin',
  'batching',
  'displacement',
  'emissive',
  'gradientmap',
  'metalness',
  'roughness',
  'specularmap',
  'tonemapping',
  'fog',
  'logdepthbuf',
  'clipping',
  'dithering',
];

/** Pelage brings its own shaders. Of three's, it uses only the basic material, in one flat colour. */
const UNUSED_SHADERS = new RegExp(
  `three/src/renderers/shaders/(ShaderLib/(?!meshbasic)|ShaderChunk/(${UNUSED_CHUNKS.join('|')}))`,
);

/** Headsets and environment maps, which three's renderer imports and the app never uses. Only these members are reached. */
const UNUSED_CLASS =
  /three\/src\/.*\/(WebXRManager|PMREMGenerator|BackgroundBlurGenerator|WebGLCubeRenderTarget)\.js$/;
const EMPTY_CLASS = `{ enabled = false; isPresenting = false;
  addEventListener() {} removeEventListener() {} getEnvironmentBlendMode() {} dispose() {} }`;

/** Takes the comments and the indents out of a shader. */
export function trimShader(code: string, id: string): { code: string; map: null } | undefined {
  if (!id.endsWith('.glsl?raw')) return undefined;
  const source = JSON.parse(code.slice(code.indexOf('"'), code.lastIndexOf('"') + 1)) as string;
  return { code: `export default ${JSON.stringify(source.replace(/^ +|\/\/.*/gm, ''))}`, map: null };
}

/** iconv-tiny does not mark its sixty tables as pure, so all would be kept for the one that is used. */
export const trimEncodings: Plugin = {
  name: 'trim-encodings',
  transform: (code, id) =>
    id.includes('/iconv-tiny/')
      ? { code: code.replace(/new [SD]BCS\(/g, '/* @__PURE__ */ $&'), map: null }
      : undefined,
};

export const trimBundle: Plugin = {
  name: 'trim-bundle',
  apply: 'build',
  // three's source is split by module, so that what is unused can be left out and its maths is shared with core.
  config: () => ({ resolve: { alias: [{ find: /^three$/, replacement: 'three/src/Three.js' }] } }),
  transform(code, id) {
    if (UNUSED_SHADERS.test(id)) {
      return { code: 'export const vertex = "", fragment = ""; export default "";', map: null };
    }
    const [, unused] = UNUSED_CLASS.exec(id) ?? [];
    if (unused) return { code: `export class ${unused} ${EMPTY_CLASS}`, map: null };
    return trimShader(code, id);
  },
};
