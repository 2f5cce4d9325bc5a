import { expect, it } from 'vitest';
import { createNamedGroom } from '../../../src/core/document/project';
import { startProject } from '../../../src/core/edit/edit-grooms';
import { placeHair } from '../../../src/core/edit/hair/place-hair';
import { makeHairstyle } from '../../../src/pipeline/make-hairstyle';
import { bob, mesh } from './head';

it('a hairstyle hides imported hair on the same scalp, and leaves brows and a beard', () => {
  const imported = {
    eve: bob,
    arches: makeHairstyle(mesh, 'y', 'brows'),
    chin: makeHairstyle(mesh, 'y', 'beard'),
  };
  const project = startProject(
    { mesh, up: 'y', metresPerUnit: 1 },
    Object.entries(imported).map(([name, groom]) => createNamedGroom(groom, { name })),
  );
  const { grooms } = placeHair(project, 'Hair', makeHairstyle(mesh, 'y', 'short'), 'hairstyle');
  expect(grooms.filter(({ enabled }) => enabled).map(({ name }) => name)).toEqual(['arches', 'chin', 'Hair']);
});
