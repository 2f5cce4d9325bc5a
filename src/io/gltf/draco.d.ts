// The package's own entry loads the encoder too.
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function createDecoder(options?: { wasmBinary: ArrayBuffer }): Promise<unknown>;
}
