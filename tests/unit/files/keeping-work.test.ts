import { readFileSync } from 'node:fs';
import { afterAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { DEFAULT_EXPORT } from '../../../src/core/document/export/options';
import { shownGrooms } from '../../../src/core/document/project';
import { SAMPLE_ACCESSORIES } from '../../../src/core/document/samples';
import { DEFAULT_SETTINGS } from '../../../src/core/document/settings';
import { writeZip } from '../../../src/io/write-zip';
import { countGrooms } from '../../../src/pipeline/count-grooms';
import { exportProject } from '../../../src/pipeline/export/export-project';
import { notify } from '../../../src/state/activity';
import { addShape } from '../../../src/state/add-actions';
import {
  beginGesture,
  commitGesture,
  editProject,
  redo,
  resetDocument,
  undo,
  updateGesture,
  useDocument,
} from '../../../src/state/document';
import { wearSample } from '../../../src/state/files/accessories';
import { applyRemedy } from '../../../src/state/files/check';
import { withMesh } from '../../../src/state/files/combine';
import { closeFileDialog, showFileDialog } from '../../../src/state/files/dialogs';
import { changeExport, deliver } from '../../../src/state/files/export';
import { startAfresh } from '../../../src/state/files/open';
import { applyFit, previewFit, useRefit, watchShape } from '../../../src/state/files/refit';
import { saveGroomFile } from '../../../src/state/files/save';
import { duplicateGroom } from '../../../src/state/groom-actions';
import { HISTORY_LIMITS } from '../../../src/state/history';
import { setUnit, setUpAxis } from '../../../src/state/model-actions';
import { nameVolume } from '../../../src/state/selection-actions';
import { changeExportSettings } from '../../../src/state/settings';
import { greyPng } from '../reading/helpers';
import { cube, downloads, file, messages, open, platform, project, showSample } from './page';

const groom = () => project().grooms[0].groom;

afterAll(watchShape(platform));
beforeEach(async () => {
  await showSample('cube');
  await open(cube('mine.obj'));
  addShape('sphere');
});

describe('while a fit is previewed', () => {
  let before;
  beforeEach(async () => {
    await open(cube('large.obj', 100));
    await vi.waitFor(() => expect(useRefit.getState().differences).not.toEqual([]), 60_000);
    before = project();
    await previewFit(platform);
    expect(groom().maxLength).toBeCloseTo(before.grooms[0].groom.maxLength * 100);
  });

  it('saving ends the preview and writes the groom that is then on screen', async () => {
    await saveGroomFile(platform);
    expect(project()).toBe(before);
    expect(useRefit.getState().preview).toBeNull();
    expect(JSON.parse(await downloads.pop()!.blob.text()).maxLength).toBe(groom().maxLength);
    expect(messages()).toContain('was not applied');
  });

  it('an edit or a drag is refused, and undo only ends the preview', () => {
    const shown = project();
    nameVolume(groom().volumes[0], 'Renamed');
    beginGesture('Drag');
    updateGesture((old) => ({ ...old, volumes: [] }));
    commitGesture();
    expect(project()).toBe(shown);
    expect(messages()).toContain('Apply or cancel it first');
    undo();
    redo();
    expect(project()).toBe(before);
  });

  it('a file opens on the groom as it was', async () => {
    await open(file('skin.png', greyPng(2)));
    expect(project().model.mesh.materials[0].texture?.name).toBe('skin.png');
    expect(groom()).toBe(before.grooms[0].groom);
  });

  it('applying it is one undo step', async () => {
    await applyFit(platform);
    expect(groom().maxLength).toBeCloseTo(before.grooms[0].groom.maxLength * 100);
    undo();
    expect(project()).toBe(before);
  });
});

describe('another model', () => {
  it('takes the grooms, but not the settings, unit or axis', async () => {
    changeExport({ udim: true });
    changeExportSettings('strands', { grown: 5, guidesOnly: true });
    setUnit(0.01);
    setUpAxis('z');
    const { volumes } = groom();
    await open(cube('other.obj', 7));
    expect(project()).toMatchObject({ settings: DEFAULT_SETTINGS, model: { up: 'y', metresPerUnit: 1 } });
    expect(project().settings.strands.grown).toBeUndefined();
    expect(groom().volumes).toBe(volumes);
  });

  it('is another project even under the same name, and starting afresh on it makes no third', async () => {
    const first = project().id;
    await open(cube('mine.obj', 7));
    const second = project().id;
    expect(second).not.toBe(first);
    await startAfresh(platform);
    expect(project().id).toBe(second);
    addShape('sphere');
    await startAfresh(platform);
    expect(project().id).not.toBe(second);
    expect(messages()).toContain('Your work on mine.obj is kept');
  });

  it("takes down an export's warnings, as a dialog does, but not a notice about the page", async () => {
    const warn = () => deliver(platform, { name: 'a.zip', blob: new Blob([]), warnings: ['Thin UVs'] });
    notify('info', 'An update', undefined, { lasting: true });
    warn();
    await showSample('cone');
    expect(messages()).not.toContain('Thin UVs');
    warn();
    expect(messages()).toContain('Thin UVs');
    showFileDialog({ kind: 'export' });
    closeFileDialog();
    expect(messages()).toBe('An update');
  });
});

it("Try on puts a hat on the artist's model, and changes only a sample for another", async () => {
  const { model, grooms } = project();
  const collar = SAMPLE_ACCESSORIES.find(({ label }) => label === 'Collar')!;
  await wearSample(platform, collar);
  expect(project().model).toBe(model);
  expect(project().grooms).toBe(grooms);
  expect(project().accessories).toMatchObject([{ name: 'Collar' }]);
  await showSample('cone');
  await wearSample(platform, collar);
  expect(project().model.mesh.name).toBe('fox.obj');
});

it("the artist's own export brings its groom back, and leaves the model as it is", async () => {
  await open(
    ...['critter.obj', 'critter.mtl', 'coat.png'].map((name) =>
      file(name, readFileSync(`tests/fixtures/models/${name}`)),
    ),
  );
  await applyRemedy(platform, { remedy: 'fresh-uvs' } as never);
  const { model } = project();
  const count = groom().volumes.length;
  const { files } = await exportProject(shownGrooms(project()), { ...DEFAULT_EXPORT, size: 32 });
  expect(files.map(({ path }) => path)).toContainEqual(expect.stringContaining('.unwrapped.'));
  addShape('sphere');
  await open({ path: 'critter-fur.zip', blob: await writeZip(files) });
  expect(project().model).toBe(model);
  expect(groom().volumes).toHaveLength(count);
});

it('undo forgets the oldest models past its limit in bytes, and never the last step', () => {
  resetDocument(project());
  const load = (share: number) =>
    editProject('Open', (old) =>
      withMesh(old, { ...old.model.mesh, colors: new Float32Array((share * HISTORY_LIMITS.bytes) / 4) }),
    );
  const steps = () => useDocument.getState().past.length;
  for (let i = 0; i < 5; i++) load(0.4);
  expect(steps()).toBe(2);
  for (let i = 0; i < 20; i++) addShape('sphere');
  expect(steps()).toBe(22);
  load(2);
  load(0);
  expect(steps()).toBe(1);
});

it('the export dialog counts the strands of every groom', () => {
  duplicateGroom(project().grooms[0]);
  const grooms = shownGrooms(project());
  const { own, coats, branches, exact } = countGrooms(grooms, { grown: 1000 });
  expect(own.grown).toBe(2 * countGrooms(grooms.slice(1), {}).own.grown);
  expect(coats).toEqual(['Fur', 'Fur 2']);
  expect(branches).toMatchObject([0, 1].map((coat) => ({ coat, count: 500 })));
  expect(exact).toBe(true);
});
