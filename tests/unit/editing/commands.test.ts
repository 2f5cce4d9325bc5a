// Each command does what it says or says why not, and takes nothing of the artist's unasked.
import { beforeEach, describe, expect, it } from 'vitest';
import { createProject } from '../../../scripts/studio/create-project';
import { createAccessory } from '../../../src/core/document/accessory';
import { DEFAULT_CLOTH } from '../../../src/core/document/cloth';
import { createGroom, createLayer, createSphere } from '../../../src/core/document/create';
import { addVolumes } from '../../../src/core/edit/edit-volumes';
import { sideSymmetry } from '../../../src/core/edit/model-symmetry';
import { sampleSurface } from '../../../src/core/geometry/scatter/sample-surface';
import { readGroom } from '../../../src/io/groom/read-groom';
import { writeGroom } from '../../../src/io/groom/write-groom';
import { clearNotices, useActivity } from '../../../src/state/activity';
import { changeGroom } from '../../../src/state/change';
import { editProject, resetDocument, undo, useDocument } from '../../../src/state/document';
import { editorCommands } from '../../../src/state/editor-commands';
import { saveLayer } from '../../../src/state/files/layers';
import { chooseMarking, layFlow } from '../../../src/state/generate-actions';
import { choosePreset } from '../../../src/state/preset-actions';
import { selectLayer, selectOnly } from '../../../src/state/selected';
import { selectAccessory, useSelection } from '../../../src/state/selection';
import { changeVolumes, selectToEdit } from '../../../src/state/selection-actions';
import { chooseTool, showPaintedChannel, useTools } from '../../../src/state/tools';
import { useView } from '../../../src/state/view';
import { downloads, file, messages, open, platform, project } from '../files/page';
import { deformed, evaluate, sampleMesh } from '../samples/load';

const fox = await sampleMesh('fox.obj');
const commands = editorCommands({});
const run = (id) => commands[id].run();
const groom = () => useDocument.getState().active.groom;
const listed = () => groom().volumes.map(({ name, layer }) => `${layer}: ${name}`);
const tuft = (settings = {}) =>
  createSphere([0.08, 0.2, 0], 0.05, { id: 'mine', name: 'Mine', values: { length: 1 }, ...settings });

function start(settings = {}, mesh = fox, maxLength = 0.05) {
  resetDocument(createProject({ groom: createGroom(maxLength, settings), mesh, images: [] }));
  selectOnly([]);
  clearNotices();
}
const reopen = () => start(readGroom(writeGroom(groom()), 'saved.json'));

beforeEach(() => start());

it.each([
  'rename',
  'duplicate',
  'delete',
  'mute',
  'mirror',
  'earlier',
  'later',
  'ungroup',
  'select-all',
  'next-frame',
])('%s says why it has nothing to do', (id) => {
  run(id);
  expect(messages()).toMatch(/^Select a|no volumes|No clip/);
  expect(useDocument.getState().past).toEqual([]);
});

describe('generated work', () => {
  it.each([
    ['Pelt', () => choosePreset(platform, 'fox')],
    ['Flow', () => layFlow([createSphere([0, 0, 0], 1)])],
    ['Tiger', () => chooseMarking('tiger')],
  ])('replaces itself after a reopening, and never the artist’s layer named %s', async (name, generate) => {
    start({ layers: [createLayer(name)], volumes: [tuft({ layer: name })] });
    await generate();
    const once = listed();
    expect(once).toContain(`${name}: Mine`);
    expect(
      groom()
        .layers.slice(0, 2)
        .map((layer) => layer.name),
    ).toEqual([name, `${name} 2`]);
    reopen();
    await generate();
    expect(listed()).toEqual(once);
  });

  it('spares what the artist added to it or changed in it, and says so', () => {
    chooseMarking('tiger');
    const stripes = groom().volumes.at(-1);
    changeVolumes('Fade', [stripes], (volume) => ({ ...volume, strength: 0.5 }));
    changeGroom('Add', (now) => addVolumes(now, [tuft({ layer: 'Tiger' })]));
    chooseMarking('giraffe');
    expect(listed().filter((row) => row.startsWith('Tiger'))).toEqual([
      `Tiger: ${stripes.name}`,
      'Tiger: Mine',
    ]);
    expect(messages()).toContain('2 volumes in “Tiger” are kept');
  });

  it('is the artist’s in a version 1 file, who is offered to mute what hides a new preset', async () => {
    const dye = { name: 'Orange', shape: 'everywhere', layer: 'Pelt', values: { tipColor: '#ff8800' } };
    const old = {
      format: 'pelage-groom',
      version: 1,
      maxLength: 1,
      layers: [{ name: 'Pelt' }],
      volumes: [dye, { ...dye, name: 'Socks', shape: 'sphere', center: [0, 0, 0], radius: 1 }],
    };
    start(readGroom(JSON.stringify(old), 'old.json'));
    await choosePreset(platform, 'fox');
    expect(messages()).toContain('2 volumes in “Pelt” are kept');
    useActivity.getState().notices[0].action.run();
    expect(groom().volumes.filter(({ enabled }) => !enabled)).toMatchObject([
      { name: 'Orange' },
      { name: 'Socks' },
    ]);
  });
});

describe('a mirror', () => {
  it('stands in the plane of a model that is off the origin, with its tail aside, and is saved', () => {
    const mesh = deformed(fox, ([x, y, z]) => [x + 3 + Math.max(0, -0.2 - z), y, z]);
    start({ base: { ...groom().base, length: 0 }, volumes: [{ ...tuft(), center: [3.08, 0.2, 0] }] }, mesh);
    selectOnly(['mine']);
    run('mirror');
    reopen();
    expect(groom().volumes[0].mirrorAt).toBeCloseTo(3, 2);
    const sites = [3.08, 2.92, 3].map((x) => ({ position: [x, 0.2, 0] }));
    expect(evaluate(groom(), sites).scalars('length')).toEqual([1, 1, 0]);
  });

  it('is across y on a Z-up model that stands side on, and at the origin stays version 1', () => {
    const mesh = deformed(fox, ([x, y, z]) => [100 * z, 100 * x - 40, 100 * y]);
    expect(sideSymmetry({ mesh, up: 'z' })).toMatchObject({ axis: 'y', at: expect.closeTo(-40, 0) });
    start({ volumes: [tuft()] });
    selectOnly(['mine']);
    run('mirror');
    expect(JSON.parse(writeGroom(groom()))).toMatchObject({ version: 1, volumes: [{ mirror: 'x' }] });
  });
});

describe('a repeated layer', () => {
  const copies = [0.1, -0.1].map((z) => ({ center: [-0.08, 0.2, z], rotation: [0, 40, 0], scale: 1.5 }));
  const sites = sampleSurface(fox, 500);
  const lengths = () => evaluate(groom(), sites).scalars('length');
  beforeEach(() => {
    const layer = createLayer('Tufts', { opacity: 0.5, repeat: { pivot: [0.08, 0.2, 0], copies } });
    start({ base: { ...groom().base, length: 0 }, layers: [layer], volumes: [tuft({ layer: 'Tufts' })] });
  });

  it('gives the same fur once it is ungrouped', () => {
    const before = lengths();
    selectLayer('Tufts');
    run('ungroup');
    expect([groom().layers.length, groom().volumes.length, Math.max(...before)]).toEqual([0, 3, 0.5]);
    expect(lengths()).toEqual(before);
  });

  it('gives the same fur once its original is grouped anew', () => {
    const before = lengths();
    selectOnly(['mine']);
    run('group');
    expect([listed(), lengths()]).toEqual([['Layer: Mine'], before]);
  });
});

it('deletes the selected pin, and leaves the garment', () => {
  const pins = [1, 2].map((radius) => ({ center: [0, 0, 0], radius, strength: 1 }));
  const cape = createAccessory(fox, { role: 'garment', cloth: { ...DEFAULT_CLOTH, pins } });
  editProject('Dress', (now) => ({ ...now, accessories: [cape] }));
  selectAccessory(cape.id);
  useSelection.setState({ point: 0 });
  run('delete');
  expect(project().accessories[0].cloth.pins).toEqual([pins[1]]);
});

it('turns back from a painted channel with the next brush, and puts a brush down to edit a volume', () => {
  run('view-strands');
  chooseTool('channel');
  showPaintedChannel('mask');
  expect(useView.getState().scene.mode).toEqual({ kind: 'channel', name: 'mask' });
  chooseTool('length');
  expect(useView.getState().scene.mode).toEqual({ kind: 'strands' });
  selectToEdit(['mine']);
  expect(useTools.getState().tool).toBe('select');
});

describe('an imported layer', () => {
  beforeEach(async () => {
    start({ layers: [createLayer('Tufts')], volumes: [tuft({ layer: 'Tufts' })] }, fox, 0.04);
    await saveLayer(platform, 'Tufts');
  });

  it('keeps the length of its hair in a groom of longer hair, and says if it cannot in one of shorter', async () => {
    start({}, fox, 0.1);
    await open(downloads.at(-1));
    expect(groom().volumes).toMatchObject([{ center: [0.08, 0.2, 0], values: { length: 0.4 } }]);
    start({}, fox, 0.02);
    await open(downloads.at(-1));
    expect(messages()).toContain('longer than this groom’s Max length');
  });

  it('is fitted to a Z-up model in centimetres in one step, unless the artist declines', async () => {
    start(
      {},
      deformed(fox, ([x, y, z]) => [100 * x, -100 * z, 100 * y]),
      8,
    );
    await open(downloads.at(-1));
    const center = [8, 0, 20].map((value) => expect.closeTo(value, 0));
    expect(groom().volumes).toMatchObject([{ center, values: { length: expect.closeTo(0.5, 1) } }]);
    useActivity
      .getState()
      .notices.find(({ message }) => message.includes('100 times larger'))
      .action.run();
    expect(groom().volumes).toMatchObject([{ center: [0.08, 0.2, 0] }]);
    undo();
    undo();
    expect(groom().volumes).toEqual([]);
  });

  it('comes from a version 1 file as it always did', async () => {
    const volumes = [{ shape: 'sphere', center: [0, 0.2, 0], radius: 0.1, values: { length: 0.8 } }];
    await open(
      file(
        'old.json',
        JSON.stringify({ format: 'pelage-layer', version: 1, layer: { name: 'Old' }, volumes }),
      ),
    );
    expect(groom().volumes.slice(1)).toMatchObject(volumes);
    expect(messages()).toContain('shares of this groom’s Max length');
  });
});
