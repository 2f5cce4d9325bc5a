import { describe, expect, test } from 'vitest';
import { DEFAULT_SMASH } from '../../../src/core/document/accessory';
import { DEFAULT_CLOTH, FABRICS } from '../../../src/core/document/cloth';
import { FUR_TYPES, layerDynamics } from '../../../src/core/document/dynamics';
import { graphOf } from '../../../src/core/document/graph/default-graph';
import { createNamedGroom, type Project } from '../../../src/core/document/project';
import { addGroom } from '../../../src/core/edit/edit-grooms';
import { NODES } from '../../../src/core/strands/graph/nodes';
import { readGroom, readGroomOrLayer } from '../../../src/io/groom/read-groom';
import { writeGroom, writeLayer } from '../../../src/io/groom/write-groom';
import { readProjectFile } from '../../../src/io/project/project-file';
import { readAutosave } from '../../../src/io/project/read-autosave';
import { storeProject } from '../../../src/io/project/store-project';
import { describeProject } from '../../../src/platform/autosave/describe-project';
import { assetKeys } from '../../../src/platform/autosave/record';
import { fixture, greyPng, open, refusal, saveProject } from '../reading/helpers';

const text = (name: string) => new TextDecoder().decode(fixture(name));
const openProject = (name: string) => readProjectFile(fixture(name), name);

describe('version 1', () => {
  test('keeps its defaults, so that no saved groom is restyled', () => {
    const frozen = JSON.parse(text('release-1/defaults.v1.json'));
    const groom = readGroom(JSON.stringify(frozen.minimal), 'a.json');
    expect(groom).toMatchObject(frozen.groom);
    expect(graphOf(groom)).toMatchObject(frozen.graph);
    for (const [kind, parameters] of Object.entries<object>(frozen.parameters))
      for (const [key, value] of Object.entries(parameters))
        expect(NODES[kind].parameters[key].default).toEqual(value);
    expect(layerDynamics()).toMatchObject(frozen.dynamics);
    expect([FUR_TYPES, DEFAULT_CLOTH, FABRICS, DEFAULT_SMASH]).toMatchObject([
      frozen.furTypes,
      frozen.cloth,
      frozen.fabrics,
      frozen.smash,
    ]);
  });

  test('grooms and layers are written back as they were, so the first release still reads them', () => {
    for (const name of ['release-1/plain.v1.groom.json', 'release-1/every-node.v1.groom.json'])
      expect(writeGroom(readGroom(text(name), name))).toBe(text(name));
    const file = readGroomOrLayer(text('release-1/spots.v1.layer.json'), 'a.json');
    expect(file.kind === 'layer' && writeLayer(file.layer)).toBe(text('release-1/spots.v1.layer.json'));
  });

  test('a project opens with its one groom, accessories and clips, in metres with Y up', async () => {
    const { model, grooms, accessories, settings } = await openProject('release-1/dressed.v1.pelage');
    expect(model).toMatchObject({ up: 'y', metresPerUnit: 1, pose: 'default', mesh: { name: 'ball.obj' } });
    expect(grooms).toMatchObject([{ name: 'Fur', enabled: true }]);
    expect(writeGroom(grooms[0].groom)).toBe(text('release-1/every-node.v1.groom.json'));
    expect(accessories).toMatchObject([
      { name: 'hat', role: 'rigid', enabled: true },
      { name: 'Cape', role: 'garment', enabled: false, outfit: 'Winter', cloth: { fabric: 'wool' } },
    ]);
    expect(settings).toMatchObject({ fps: 24, maps: { size: 1024 } });
    expect((await openProject('release-1/worm.v1.pelage')).model.mesh.rig!.clips).toMatchObject([
      { name: 'Animation' },
    ]);
  });

  test('an autosave opens with its up axis and maps, unless its mesh is damaged', async () => {
    const types = { Uint8Array, Uint32Array, Float32Array, Float64Array };
    const { records, grooms, assets } = JSON.parse(text('autosave.v1.json'), (_, value) =>
      value?.typedArray ? new types[value.typedArray](value.numbers) : value,
    );
    const record = records['record-1'];
    const read = () =>
      readAutosave(record, grooms['record-1'], new Map(assetKeys(record).map((key) => [key, assets[key]])));
    expect(await read()).toMatchObject({
      model: { up: 'z', mesh: { name: 'patch.obj' } },
      grooms: [{ groom: { maxLength: 0.25, volumes: [{ name: 'Tuft' }] } }],
      images: [{ name: 'thin.png' }],
    });
    assets[record.mesh].positions[0] += 1;
    expect(await refusal(read())).toMatch(/autosave of patch\.obj.*damaged/);
  });
});

/** With something other than the default in every place. */
async function fullProject(): Promise<Project> {
  const dressed = await openProject('release-1/dressed.v1.pelage');
  const { model, groom, images } = await open({
    'in/critter.obj': fixture('models/critter.obj'),
    'in/critter.mtl': fixture('models/critter.mtl'),
    'in/coat.png': fixture('models/coat.png'),
    'a.json': fixture('every-feature.v1.groom.json'),
    'patches.png': greyPng(3),
  });
  const { maps } = dressed.settings;
  return {
    ...addGroom(dressed, createNamedGroom(groom!, { name: '../Brows <b>', enabled: false })),
    model: { ...model!, up: 'z', metresPerUnit: 0.0273, pose: 'bind' },
    images,
    settings: {
      fps: 30,
      maps: {
        ...maps,
        size: 512,
        preset: 'liltoon',
        udim: true,
        packs: [{ name: 'p', channels: ['length', '0'] }],
      },
      strands: { format: 'usda', preset: 'unreal', points: 4, guidesOnly: true },
      ship: { target: 'gltf', triangles: 9000, size: 512, grown: 300, hair: 'tufts' },
      cards: { triangles: 700, opaque: true, cards: 40, flyaways: 0, textures: 3, size: 512 },
      caches: { format: 'obj', range: { clip: 'Run', fps: 30, first: 2, last: 9, loop: true } },
    },
  };
}

/** Ids last only while a project is open. */
const withoutIds = ({ model, grooms, accessories, images, settings }: Project) => ({
  ...{ model, images, settings },
  grooms: grooms.map(({ id, groom, ...named }) => ({ ...named, groom: writeGroom(groom) })),
  accessories: accessories.map(({ id, ...worn }) => worn),
});

describe('version 2', () => {
  test('a project file and an autosave each give back all of a project', async () => {
    const project = await fullProject();
    expect(project.model.source!.map(({ path }) => path)).toEqual(['critter.obj', 'critter.mtl', 'coat.png']);
    expect(withoutIds(await readProjectFile(await saveProject(project), 'a.pelage'))).toEqual(
      withoutIds(project),
    );
    const { record, documents, assets } = structuredClone(describeProject(project, 'id'));
    expect(assetKeys(record)).toEqual([...assets.keys()]);
    expect(withoutIds(await readAutosave(record, documents, assets))).toEqual(withoutIds(project));
  });

  test('equal contents are stored once', async () => {
    // The model, its three source files (one of them its texture), the map, and one mesh for both accessories.
    expect(storeProject(await fullProject()).assets.size).toBe(6);
  });

  test('an autosave with a changed byte, or from a newer Pelage, is refused', async () => {
    const { record, documents, assets } = structuredClone(describeProject(await fullProject(), 'id'));
    expect(await refusal(readAutosave({ ...record, version: 3 }, documents, assets))).toMatch(
      /version is 3.*Update Pelage/,
    );
    (assets.get(record.mesh)!['positions.f64'] as Float64Array)[0] += 1e-9;
    expect(await refusal(readAutosave(record, documents, assets))).toMatch(/damaged/);
  });
});
