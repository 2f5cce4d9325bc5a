import { memoise } from '../base/collections';
import { interpolate } from '../field/gather';
import type { Sheet } from '../field/sheet';
import { createNearestBinder } from '../geometry/curves/bind-guides';
import type { Mesh } from '../geometry/mesh/mesh';
import { layOutMaps } from '../geometry/uv/map-layout';
import type { RootSheet } from './root-sheet';
import { scalpOf } from './scalp';
import { asSurfaceSites, type Sites } from './sites';

/** The shells' springs: four numbers each for where it stands, and for the way that its hair grows. */
export type Springs = Pick<Sheet, 'positions'> & { readonly growth: Float32Array };

const mapUvsOf = memoise((mesh: Mesh) => layOutMaps(mesh).uvs);

function findSprings(mesh: Mesh, { positions, growth }: Springs, sites: Sites): Uint32Array {
  const texels = [...Array(positions.length / 4).keys()].filter((texel) => positions[texel * 4 + 3] >= 0);
  const triples = (fours: Float32Array): Float32Array =>
    new Float32Array(texels.length * 3).map((_, i) => fours[texels[Math.floor(i / 3)] * 4 + (i % 3)]);
  const targets = { places: triples(positions), normals: triples(growth) };
  const link = createNearestBinder(targets, 1.3 * Math.sqrt(scalpOf(mesh).area / texels.length));
  return link(sites).map((spring) => texels[spring]);
}

/**
 * Ties strands to the shells, whose springs and tint they share. Two numbers a texel of the sheet: the nearest
 * spring, and the root's place in the viewport's maps, as twelve bits of u under twelve of v.
 */
export function anchorRoots(
  mesh: Mesh,
  all: Springs,
  { sites, texels, width, height }: RootSheet,
): Float32Array {
  const [springs, uvs] = [findSprings(mesh, all, sites), mapUvsOf(mesh)];
  const under = asSurfaceSites(sites.roots);
  const anchors = new Float32Array(width * height * 2);
  const uv = new Float32Array(2);
  const quantise = (x: number): number => Math.round((x - Math.floor(x)) * 4095);
  texels.forEach((texel, site) => {
    interpolate(uvs.values, uvs.index, 2, under, site, uv, 0);
    anchors[texel * 2] = springs[site];
    anchors[texel * 2 + 1] = quantise(uv[0]) + quantise(uv[1]) * 4096;
  });
  return anchors;
}
