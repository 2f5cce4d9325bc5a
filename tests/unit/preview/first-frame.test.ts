import { expect, test } from 'vitest';
import { preparePreview } from '../../../src/core/shells/prepare';
import { useActivity } from '../../../src/state/activity';
import { prepareModels } from '../../../src/viewport/drawing/prepare-model';
import { platform, showSample } from '../files/page';

test('only the very first frame is drawn from small maps, and the full ones follow it on the same surface', async () => {
  const models = [];
  const run = async (name, args) => platform.run(name, args);
  prepareModels(
    run,
    () => ({ software: true }),
    () => {},
    (model) => models.push(model),
  );
  const sizes = () => models.map(({ preview }) => preview.atlas.width);
  await showSample('cube');
  await expect.poll(sizes).toEqual([128]);

  useActivity.setState({ frame: { layers: 8, resolution: 1 } });
  expect(useActivity.getState().tasks).toHaveLength(1);
  await expect.poll(sizes).toEqual([128, 512]);
  const [sketch, { mesh, options, preview }] = models;
  expect(preview.shellMesh).toBe(sketch.preview.shellMesh);
  const { atlas } = await preparePreview(mesh, options);
  expect(Buffer.from(preview.atlas.positions.buffer).equals(Buffer.from(atlas.positions.buffer))).toBe(true);

  await showSample('cone');
  await expect.poll(sizes).toEqual([128, 512, 512]);
});
