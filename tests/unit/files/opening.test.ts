import { encode } from 'fast-png';
import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { SAMPLES } from '../../../src/core/document/samples';
import { JOBS } from '../../../src/platform/workers/jobs';
import { useActivity } from '../../../src/state/activity';
import { addShape } from '../../../src/state/add-actions';
import { editGroom, undo, useDocument } from '../../../src/state/document';
import { openFiles } from '../../../src/state/files/open';
import { keepGroom, useRefit, watchShape } from '../../../src/state/files/refit';
import { openSample } from '../../../src/state/files/samples';
import { setUnit, setUpAxis } from '../../../src/state/model-actions';
import type { PickedFile, RunJob } from '../../../src/state/ports/platform';
import { setFrameRate } from '../../../src/state/settings';
import { cube, file, messages, platform as page } from './page';

const groomFile = (maxLength: number) =>
  file('a.json', JSON.stringify({ format: 'pelage-groom', version: 1, maxLength }));
const png = (name: string) =>
  file(name, encode({ width: 1, height: 1, channels: 1, data: Uint8Array.of(128) }));

/** Files whose names start with "slow" are read only once this is called. */
let release: () => void;
let released: Promise<void>;

const run: RunJob = async (name, args, { signal } = {}) => {
  if (name === 'openFiles' && (args[0] as PickedFile[])[0].path.startsWith('slow'))
    await Promise.race([released, new Promise((resolve) => signal?.addEventListener('abort', resolve))]);
  signal?.throwIfAborted();
  return JOBS[name](args as never, () => {}) as never;
};
const platform = { ...page, run };

const open = (...files: PickedFile[]) => openFiles(platform, files);
const project = () => useDocument.getState().active!;
const edit = () => editGroom('Edit', (groom) => ({ ...groom, maxLength: 0.123 }));

afterAll(watchShape(platform));
beforeEach(async () => {
  released = new Promise((resolve) => (release = resolve));
  useActivity.setState({ notices: [] });
  await openSample(
    platform,
    SAMPLES.find(({ id }) => id === 'cube')!,
  );
});

describe('a mesh alone', () => {
  it('offers to stand up a model that rests on z = 0, and no other', async () => {
    const cone = (places: string[]) =>
      `${places.map((place) => `v ${place}\n`).join('')}f 1 2 4\nf 2 3 4\nf 3 1 4\n`;
    const offer = () => useActivity.getState().notices.find(({ action }) => action?.label === 'Stand it up');
    await open(file('standing.obj', cone(['-1 0 1', '1 0 1', '0 0 -1', '0 3 0'])));
    expect(offer()).toBeUndefined();
    await open(file('lying.obj', cone(['-1 -1 0', '1 -1 0', '0 1 0', '0 0 3'])));
    expect(project().up).toBe('y');
    offer()!.action!.run();
    expect(project().up).toBe('z');
  });

  it('keeps a sample groom on the same shape', async () => {
    const { groom } = project();
    await open(cube('same.obj'));
    expect(project()).toMatchObject({ mesh: { name: 'same.obj' } });
    expect(project().groom).toBe(groom);
  });

  it('starts afresh when an untouched sample groom meets another shape', async () => {
    const { groom } = project();
    await open(cube('large.obj', 100));
    expect(project().groom.maxLength).toBeGreaterThan(groom.maxLength * 10);
    expect(useRefit.getState().differences).toEqual([]);
    await open(cube('small.obj', 0.01));
    expect(project().groom.maxLength).toBeLessThan(groom.maxLength / 10);
  });

  it('keeps an edited groom exactly, and offers a refit until the artist answers', async () => {
    edit();
    const { groom } = project();
    await open(cube('large.obj', 100));
    expect(project().groom).toBe(groom);
    expect(useRefit.getState().differences.map(({ kind }) => kind)).toContain('units');
    await keepGroom(platform);
    expect(project().groom.volumes).toBe(groom.volumes);
    expect(useRefit.getState().differences).toEqual([]);
    undo();
    expect(useRefit.getState().differences).not.toEqual([]);
  });

  it('is home to a groom that was opened ahead of it', async () => {
    await open(groomFile(9));
    expect(project().groom.madeOn).toBeUndefined();
    await open(cube('large.obj', 100));
    expect(project().groom.maxLength).toBe(9);
    expect(useRefit.getState().differences).toEqual([]);
  });
});

describe('several openings', () => {
  it('change nothing when one file of a drop is bad', async () => {
    const before = useDocument.getState();
    await open(cube('good.obj'), file('bad.json', '{ "format": '));
    expect(useDocument.getState()).toBe(before);
    expect(messages()).toContain('bad.json');
  });

  it('apply in the order asked for, whichever is read first', async () => {
    const slow = open(cube('slow.obj'), groomFile(1));
    const quick = open(groomFile(2));
    setTimeout(release, 50);
    await Promise.all([slow, quick]);
    expect(project()).toMatchObject({ mesh: { name: 'slow.obj' }, groom: { maxLength: 2 } });
  });

  it('let a later model cancel an earlier one', async () => {
    const steps = useDocument.getState().past.length;
    await Promise.all([open(cube('slow.obj')), open(cube('later.obj'))]);
    expect(project().mesh.name).toBe('later.obj');
    expect(useDocument.getState().past).toHaveLength(steps + 1);
  });

  it('leave no trace when cancelled', async () => {
    const before = project();
    const opening = open(cube('slow.obj'));
    useActivity.getState().tasks[0].cancel!();
    await opening;
    expect(project()).toBe(before);
    expect(useActivity.getState()).toMatchObject({ tasks: [], notices: [] });
  });
});

describe('several grooms', () => {
  const whole = () => useDocument.getState().project!;
  const lengths = () => whole().grooms.map(({ name, groom }) => [name, groom.maxLength]);
  const named = (path: string, maxLength: number) => ({ ...groomFile(maxLength), path });

  it('open with their model, named after their files or the folders of an export', async () => {
    await open(cube('head.obj'), named('Scalp.groom.json', 1), named('out/Brows/groom.json', 2));
    expect(lengths()).toEqual([
      ['Scalp', 1],
      ['Brows', 2],
    ]);
  });

  it('are joined by a groom file, which becomes the active one, and all stay on a new model', async () => {
    await open(cube('head.obj'), named('Scalp.json', 1), named('Brows.json', 2));
    await open(named('Stubble.json', 3));
    expect(project().name).toBe('Stubble');
    await open(cube('other.obj', 2));
    expect(lengths()).toEqual([
      ['Scalp', 1],
      ['Brows', 2],
      ['Stubble', 3],
    ]);
  });

  it('come of importing a groom into a project of one', async () => {
    edit();
    await openFiles(platform, [named('Brows.json', 2)], true);
    expect(lengths()).toEqual([
      ['Fur', 0.123],
      ['Brows', 2],
    ]);
  });
});

describe('units, axes and export settings', () => {
  const whole = () => useDocument.getState().project!;

  it('stay through a new version of the model, and do not reach another project', async () => {
    await open(cube('mine.obj', 100), groomFile(1));
    setUpAxis('z');
    setUnit(0.01);
    setFrameRate(30);
    await open(cube('mine.obj', 100));
    expect(whole()).toMatchObject({ model: { up: 'z', metresPerUnit: 0.01 }, settings: { fps: 30 } });
    await open(cube('another.obj'), groomFile(1));
    expect(whole()).toMatchObject({ model: { up: 'y', metresPerUnit: 1 }, settings: { fps: 24 } });
  });

  it('lay an unedited starter groom down again, and leave an edited one', async () => {
    await open(cube('mine.obj', 100));
    setUpAxis('z');
    expect(project().groom.base.direction).toEqual([0, 0.8, -0.6]);
    editGroom('Lengthen', (groom) => ({ ...groom, maxLength: 1 }));
    setUpAxis('y');
    expect(project().groom.base.direction).toEqual([0, 0.8, -0.6]);
  });

  it('stand a new shape upright, and it grows hair on a bald base', async () => {
    await open(cube('mine.obj', 100));
    setUpAxis('z');
    addShape('halfspace');
    editGroom('Shave', (groom) => ({ ...groom, base: { ...groom.base, density: 0 } }));
    addShape('box');
    expect(project().groom.volumes.map(({ name, rotation, values }) => [name, rotation, values])).toEqual([
      ['Half-space', [90, 0, 0], { length: 1 }],
      ['Box', [90, 0, 0], { length: 1, density: 1 }],
    ]);
  });

  it('make a sample the work of the artist, as a texture does', async () => {
    expect(whole().untouched).toBe(true);
    setUpAxis('z');
    expect(whole().untouched).toBeFalsy();
    undo();
    await open(png('coat.png'));
    expect(whole().untouched).toBeFalsy();
  });
});

describe('a picture alone', () => {
  it('colours the model', async () => {
    await open(png('coat.png'));
    expect(project().mesh.materials[0].texture?.name).toBe('coat.png');
  });

  it('drives the attribute that it is named after', async () => {
    await open(png('length.png'));
    expect(project().groom.baseMaps).toEqual([{ attribute: 'length', image: 'length.png' }]);
    expect(messages()).toContain('tied to');
  });

  it('fills in a map that the groom was missing', async () => {
    editGroom('Map', (groom) => ({ ...groom, baseMaps: [{ attribute: 'curl', image: 'Locks.png' }] }));
    await open(png('locks.png'));
    expect(project().images.map(({ name }) => name)).toEqual(['Locks.png']);
    expect(project().mesh.materials[0].texture).toBeUndefined();
  });
});
