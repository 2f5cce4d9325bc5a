import { readFileSync } from 'node:fs';
import {
  createAccessory,
  DEFAULT_SMASH,
  wornAccessories,
  type Accessory,
  type SmashSettings,
} from '../../../src/core/accessory/accessory';
import { joinGeometry, placeAccessory } from '../../../src/core/accessory/place';
import type { Vec3 } from '../../../src/core/math/vec3';
import { buildMesh } from '../../../src/core/mesh/build';
import type { Project } from '../../../src/core/project';
import { generateStrands } from '../../../src/core/strands/generate';
import { fileFromBytes } from '../../../src/io/input-file';
import { openAccessories } from '../../../src/pipeline/load-accessory';
import { smashStrands, type SmashOptions } from '../../../src/pipeline/smash-library';
import { judgeSmash } from './measure';

/** Part of a ball, from its top down to `degrees`. At 180 it is closed. */
export function domeMesh(center: Vec3, radius: number, degrees = 80, sides = 24) {
  const rings = sides / 2;
  const positions = Array.from({ length: (rings + 1) * sides }, (_, i) => {
    const [down, turn] = [
      ((Math.floor(i / sides) / rings) * degrees * Math.PI) / 180,
      ((i % sides) / sides) * 2 * Math.PI,
    ];
    const unit = [Math.sin(down) * Math.sin(turn), Math.cos(down), Math.sin(down) * Math.cos(turn)];
    return unit.map((value, axis) => center[axis] + value * radius);
  });
  const faces = Array.from({ length: rings * sides }, (_, i) => {
    const beside = i - (i % sides) + ((i + 1) % sides);
    return [i, i + sides, beside + sides, beside];
  });
  return buildMesh({ name: 'dome.obj', positions: positions.flat(), faces });
}

export const dome = (center: Vec3, radius: number, degrees?: number, smash: Partial<SmashSettings> = {}) =>
  createAccessory(domeMesh(center, radius, degrees), { smash: { ...DEFAULT_SMASH, ...smash } });

export async function sampleAccessory(name: string): Promise<Accessory> {
  const file = fileFromBytes(name, readFileSync(new URL(`../../../public/samples/${name}`, import.meta.url)));
  return createAccessory((await openAccessories([file])).meshes[0]);
}

export const wornGeometry = ({ accessories }: Project) =>
  joinGeometry(wornAccessories(accessories).map((worn) => placeAccessory(worn)));

export function smashAndJudge(
  project: Project,
  options: SmashOptions,
  bare = [...generateStrands(project, options)],
) {
  const { runs, outcome } = smashStrands(project, bare, options);
  const smashed = [...runs];
  return { bare, smashed, outcome: outcome(), verdict: judgeSmash(bare, smashed, wornGeometry(project)) };
}

/** Every sample hairstyle with everything that it can wear. */
export const PAIRINGS = [
  ...['short-hair', 'long-hair'].map((style) => ({
    mesh: 'head.obj',
    groom: `${style}.groom.json`,
    outfits: [['cap.glb'], ['brimmed-hat.glb'], ['headset.glb']],
  })),
  { mesh: 'fox.obj', groom: 'fox.groom.json', outfits: [['collar.glb']] },
];
