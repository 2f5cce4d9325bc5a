import { expect, it } from 'vitest';
import { createProject } from '../../../scripts/studio/create-project';
import { createAccessory } from '../../../src/core/document/accessory';
import { createSphere } from '../../../src/core/document/create';
import { findLostNames } from '../../../src/core/document/lost-names';
import { shownGrooms, type Project } from '../../../src/core/document/project';
import { runShot } from '../../../src/pipeline/simulate/run-shot';
import { animated, lawn, play, projectOf } from '../animation/scenes';
import { domeMesh } from '../smash/dome';
import { graphWith } from '../strands/grooms';

const mesh = {
  ...animated(lawn(), 1, (time) => ({ shift: [time, 0, 0] })),
  name: 'lawn.glb',
  parts: [{ names: ['Grass'], material: 0 }],
};
const collar = createAccessory(domeMesh([0, 0, 0], 0.08), { name: 'Collar', joint: 'Neck' });

it('lists each joint, part, clip, channel and range of frames that has gone, and clears that alone', () => {
  const graph = graphWith([]);
  const groom = {
    ...projectOf(mesh).groom,
    furless: ['Eyes', 'Grass'],
    volumes: [createSphere([0, 0, 0], 1, { parts: ['Tail'] })],
    graph: {
      ...graph,
      nodes: graph.nodes.with(0, { ...graph.nodes[0], parameters: { parts: ['Scalp', 'Grass'] } }),
    },
    dynamics: {
      gravity: 2,
      shots: [
        { clip: 'Shake', damping: 1 },
        { clip: 'Move', damping: 0 },
      ],
    },
  };
  const made = createProject({
    mesh,
    groom,
    images: [],
    accessories: [collar, createAccessory(collar.mesh, { joint: 'Root' })],
  });
  const { maps, caches } = made.settings;
  const project: Project = {
    ...made,
    settings: {
      ...made.settings,
      maps: { ...maps, maps: ['length', 'mud'], packs: [{ name: 'Pack', channels: ['curl', '1-wet', '0'] }] },
      caches: { ...caches, range: { clip: 'Shake', fps: 24, first: 3, last: 9 } },
    },
  };
  const lost = findLostNames(project);
  expect(lost.map(({ message }) => message.match(/"[^"]+"/g)!.join())).toEqual([
    '"Neck"',
    '"Eyes","Tail","Scalp"',
    '"Shake"',
    '"mud","1-wet"',
    '"Shake"',
  ]);
  expect(findLostNames(project, []).map(({ kind }) => kind)).toEqual(['joint', 'channels', 'clips']);
  for (const { clear } of lost) expect(findLostNames(clear(project))).toHaveLength(4);

  const { accessories, grooms, settings } = lost.reduce((open, { clear }) => clear(open), project);
  expect(accessories.map(({ joint }) => joint)).toEqual([undefined, 'Root']);
  const { furless, volumes, dynamics, graph: left } = grooms[0].groom;
  expect([furless, volumes[0].parts, left!.nodes[0].parameters.parts]).toEqual([
    ['Grass'],
    undefined,
    ['Grass'],
  ]);
  expect(dynamics).toEqual({ gravity: 2, shots: [{ clip: 'Move', damping: 0 }] });
  expect([settings.maps.maps, settings.maps.packs[0].channels, settings.caches]).toEqual([
    ['length'],
    ['curl', '1', '0'],
    caches,
  ]);
});

it('simulates an accessory whose joint has gone as the viewport shows it, standing still, and says so', () => {
  const wearing = (joint?: string) => ({ ...projectOf(mesh), accessories: [{ ...collar, joint }] });
  const frames = { first: 1, last: 1, preRoll: 0.1 };
  expect(play(wearing('Neck'), frames)).toEqual(play(wearing(), frames));
  const shot = runShot(shownGrooms(createProject(wearing('Neck'))), {
    clip: 'Move',
    fps: 12,
    count: 50,
    ...frames,
  });
  let next = shot.next();
  while (!next.done) next = shot.next();
  expect(next.value.warnings[0]).toMatch(/^Collar rides the joint "Neck", which lawn\.glb does not have/);
});
