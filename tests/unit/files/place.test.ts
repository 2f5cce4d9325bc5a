import { expect, test } from 'vitest';
import { activateGroom, useDocument } from '../../../src/state/document';
import { duplicateGroom } from '../../../src/state/groom-actions';
import { showWorkspace, useLayout } from '../../../src/state/layout';
import { rememberPlace } from '../../../src/state/place';
import { project, showSample } from './page';

test('a project comes back in the workspace and groom that it was left in, and another project does not', async () => {
  let stored = 'damaged';
  const storage = { getItem: () => stored, setItem: (_, value) => (stored = value) };
  const place = () => [useLayout.getState().workspace, useDocument.getState().active.id];
  await showSample('cube');
  const stop = rememberPlace(storage);
  duplicateGroom(project().grooms[0]);
  showWorkspace('hair');
  stop();

  showWorkspace('groom');
  activateGroom(project().grooms[0].id);
  rememberPlace(storage)();
  expect(place()).toEqual(['hair', project().grooms[1].id]);

  showWorkspace('groom');
  await showSample('cone');
  rememberPlace(storage)();
  expect(place()).toEqual(['groom', project().grooms[0].id]);
});
