import { afterAll, expect, it, vi } from 'vitest';
import { createAccessory } from '../../../src/core/document/accessory';
import type { GroomedModel } from '../../../src/core/document/groomed-model';
import { growBranches } from '../../../src/core/strands/generate';
import { readGroom } from '../../../src/io/groom/read-groom';
import { draftSmash } from '../../../src/pipeline/preview-smash';
import { cube, plane } from '../../gpu/meshes';

vi.mock('../../../src/core/strands/generate', { spy: true });
afterAll(() => vi.doUnmock('../../../src/core/strands/generate'));

it('grows each of several grooms once while an accessory is dragged, and again when it changes', () => {
  const [mesh, hat] = [plane(), createAccessory(cube())];
  const draft = (name: string, maxLength: number, height: number): void => {
    const groom = readGroom(JSON.stringify({ format: 'pelage-groom', version: 1, maxLength }), 'a.json');
    const accessories = [{ ...hat, center: [0, height, 0] as const }];
    const groomed: GroomedModel = { name, groom, mesh, images: [], accessories };
    expect(draftSmash(groomed, { counts: [[0, 50]] })).toHaveLength(1);
  };
  for (const height of [3, 2.9, 2.8]) {
    draft('Scalp', 0.1, height);
    draft('Brows', 0.02, height);
  }
  expect(growBranches).toHaveBeenCalledTimes(2);
  draft('Brows', 0.03, 2.8);
  draft('Scalp', 0.1, 2.8);
  expect(growBranches).toHaveBeenCalledTimes(3);
});
