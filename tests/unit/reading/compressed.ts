import { NodeIO } from '@gltf-transform/core';
import type { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';

export async function compressedCritter(
  extension: typeof KHRDracoMeshCompression | typeof EXTMeshoptCompression,
) {
  await MeshoptEncoder.ready;
  const io = new NodeIO().registerExtensions([extension]).registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
  const document = await io.read('tests/fixtures/models/critter.glb');
  document.createExtension<KHRDracoMeshCompression | EXTMeshoptCompression>(extension).setRequired(true);
  return io.writeBinary(document);
}
