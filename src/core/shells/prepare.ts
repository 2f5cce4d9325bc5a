import { polygonCorners } from '../field/points';
import { scale, subtract } from '../base/vec3';
import { measureBounds } from '../geometry/mesh/bounds';
import { guessStance, sampleForStance } from '../edit/stance';
import { surfaceArea } from '../geometry/mesh/measure';
import type { Mesh } from '../geometry/mesh/mesh';
import { anchorSprings } from './anchors';
import { prepareAtlas } from './atlas';
import { buildShellMesh } from './shell-mesh';
import { scatterFins } from './fins';
import { placeSprings } from './springs';
import { layOutMaps, traceLayout } from '../geometry/uv/map-layout';
import { measureOcclusion } from './occlusion';
import type { Preview, PreviewOptions } from './preview';
import { remesh } from './remesh';
import { stageSpaceOf } from '../base/stage-space';
import { weldSurface } from './welded-mesh';

/** The slow, once-a-mesh part of showing fur. Run it in a worker. */
export async function preparePreview(mesh: Mesh, options: PreviewOptions): Promise<Preview> {
  const { size, mode, keepVertices = false } = options;
  const bounds = measureBounds(mesh);
  const space = stageSpaceOf(bounds);
  const halfSize = scale(subtract(bounds.max, bounds.min), 0.5 / space.unit);
  const corners = mode === 'face' ? polygonCorners(mesh) : undefined;

  const layout = layOutMaps(mesh);
  const atlas = prepareAtlas(mesh, size, space, corners, layout);

  const surface = await remesh(mesh, layout.uvs, space, keepVertices);
  const welded = weldSurface(surface);
  const { open, groundShade } = measureOcclusion(welded, halfSize);
  const { springs, springOf } = placeSprings(mesh, surface, welded, open, space, corners);
  const shellMesh = await buildShellMesh(mesh, surface, welded, springOf);
  const geometry = { positions: Float64Array.from(shellMesh.positions), triangles: shellMesh.triangles };
  const samples = sampleForStance(geometry);
  return {
    space,
    halfSize,
    forward: {
      y: guessStance(geometry, 'y', samples).forward,
      z: guessStance(geometry, 'z', samples).forward,
    },
    shellMesh,
    edge: Math.sqrt((2 * surfaceArea(geometry)) / (geometry.triangles.length / 3)),
    atlas,
    springs,
    anchors:
      mesh.rig && anchorSprings(mesh, surface, welded, space, springOf, springs.width * springs.height),
    fins: scatterFins(shellMesh),
    groundShade,
    layoutLines: traceLayout(mesh, layout),
  };
}
