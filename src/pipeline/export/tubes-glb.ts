import type { GroomedModel } from '../../core/document/groomed-model';
import { checkTubes, tubesOn } from '../../core/sim/smash/tubes';
import { countStrands } from '../../core/strands/count/count-strands';
import { createGlbScene, finishGlb } from '../../io/glb-write';
import { planGrooms } from '../grooms';
import { drapeAtRest } from '../simulate/still-garments';
import { decodeSharedTextures } from './decode-textures';
import type { ExportFile } from '../../core/document/export/options';
import { GroomGrower } from './groom-grower';

/** The LOD tubes in the model's own space, as a node for each coat, with the hair's colours at the vertices. */
export async function writeTubesGlb(
  grooms: readonly GroomedModel[],
): Promise<{ files: ExportFile[]; warnings: string[] }> {
  const { textures: paint, warnings } = decodeSharedTextures(grooms, 'the tubes');
  const { plans, coats: names } = planGrooms(grooms);
  checkTubes(grooms.flatMap((groomed) => countStrands(groomed)));
  const draped = drapeAtRest(grooms, (warning) => warnings.push(warning));
  const coats = plans.flatMap((plan) => {
    const tubes = tubesOn(
      new GroomGrower(plan, { guidesOnly: true, paint }).runs(),
      plan.groomed,
      draped,
    ).filter(({ count }) => count > 0);
    if (tubes.length === 0) warnings.push(`${plan.label} grows no strands, so it has no tubes.`);
    return tubes;
  });
  if (coats.length === 0) {
    const cause = grooms.length > 1 ? 'no groom grows strands' : 'the groom grows no strands';
    return { files: [], warnings: [`tubes.glb was left out, because ${cause}.`] };
  }
  const scene = createGlbScene(grooms[0]);
  const { document } = scene;
  const material = document.createMaterial('Hair tubes').setMetallicFactor(0).setRoughnessFactor(0.55);
  for (const { coat, origin, positions, normals, colors, triangles } of coats) {
    const primitive = document
      .createPrimitive()
      .setAttribute(
        'POSITION',
        scene.positions(Float64Array.from(positions, (value, i) => value + origin[i % 3])),
      )
      .setAttribute('NORMAL', scene.accessor('VEC3', normals.slice()))
      .setAttribute('COLOR_0', scene.accessor('VEC3', colors.slice()))
      .setIndices(scene.indices(triangles, positions.length / 3))
      .setMaterial(material);
    scene.node.addChild(
      document.createNode(names[coat]).setMesh(document.createMesh(names[coat]).addPrimitive(primitive)),
    );
  }
  return { files: [{ path: 'tubes.glb', bytes: await finishGlb(scene) }], warnings };
}
