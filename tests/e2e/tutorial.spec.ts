// Follows docs/tutorial.md. A passage that is changed or added there fails here until it has its own action.
import { readFileSync } from 'node:fs';
import { expect, test } from './app';
import { changedShare, probesOf, readMap } from './pixels';

const passages = readFileSync('docs/tutorial.md', 'utf8')
  .split(/\n\n|\n(?=\d\. )/)
  .filter((passage) => !/^[#!]/.test(passage))
  .map((passage) =>
    passage
      .replace(/^\d\. |\*\*|`/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
  );

/** Places on the cub, from the middle of the viewport, in the heights of a viewport that it fills. */
const [CROWN, SHOULDER, HIP, SKY] = [
  [-0.115, -0.2],
  [0.04, 0.11],
  [0.145, 0.1],
  [0.3, -0.3],
];

test.use({ realSample: true });

test('the tutorial, word for word', async ({ app, page }) => {
  const { keyboard, mouse } = page;
  const named = (role, name) => page.getByRole(role, { name, exact: true });
  const at = async ([x, y]) => {
    const { width, height } = (await app.viewport.boundingBox())!;
    // In a narrow viewport the sample is framed by its width.
    const unit = Math.min(height, width * 1.08);
    return app.point(0.5 + (x * unit) / width, 0.5 + (y * unit) / height);
  };
  const look = async () => {
    await mouse.move(0, 0);
    await app.ready();
    const { x, y } = await at([-0.25, -0.25]);
    return page.screenshot({ clip: { x, y, width: 260, height: 260 } });
  };
  const type = async (label, text) => {
    await page.locator(`input[aria-label="${label}"]`).click();
    await keyboard.press('Control+A');
    await keyboard.type(text);
    await keyboard.press('Enter');
  };
  const stroke = async (key) => {
    await keyboard.press(key);
    await app.drag(await at(HIP), await at(SHOULDER), 3);
  };
  const rows = () => page.getByRole('treeitem').evaluateAll((all) => all.map((row) => row.ariaLabel));
  const volume = async (name) => (await app.groom()).volumes.find((each) => each.name === name);
  let exported;

  const actions = {
    async 'Start Pelage and choose Samples → Fox cub. Drag the background to turn it, and use the wheel to zoom. F brings the cub back into view, and Ctrl+Z undoes any step below.'() {
      // Bare skin spares a software renderer a frame of fur for each click.
      await keyboard.press('2');
      await app.choose('Samples', /^Fox cub(?!,)/);
      const [first, sky] = [await look(), await at(SKY)];
      await app.drag(sky, { ...sky, x: sky.x + 60 }, 1);
      await mouse.wheel(0, -300);
      expect(changedShare(first, await look())).toBeGreaterThan(0.1);
      await keyboard.press('f');
      await app.drag(sky, { ...sky, x: sky.x - 60 }, 1);
      await keyboard.press('f');
      expect(changedShare(first, await look())).toBeLessThan(0.02);
    },
    async 'In Presets, under Markings, choose Tiger.'() {
      await named('radio', 'Tiger').click();
    },
    async 'A layer called Tiger appears in the list on the left. The eyes and nose keep their colours, because their volumes come later in the list.'() {
      await expect(app.volume('Tiger')).toBeVisible();
      const listed = await rows();
      expect(listed.slice(listed.indexOf('Tiger'))).toContain('Eyes, nose and mouth');
    },
    async 'Double-click the top of the head. That places a sphere, and the fur inside it grows to full length.'() {
      const { x, y } = await at(CROWN);
      await mouse.dblclick(x, y);
      await expect(app.volume('Sphere')).toBeVisible();
    },
    async 'In the Inspector, set Radius to 50 mm. Drag a number sideways, or click it and type.'() {
      await type('Radius', '50 mm');
    },
    async 'Use Add attribute to set Clumping to 0.8, Inclination to 0.1, and a cream Tip colour.'() {
      for (const [label, value] of Object.entries({
        Clumping: '0.8',
        Inclination: '0.1',
        'Tip colour': '#fff3dc',
      })) {
        await app.choose('Add attribute', new RegExp(`^${label}`));
        await type(label, value);
      }
    },
    async 'Name it Crest, then drag the middle of the gizmo to slide it over the head. The fur follows as you drag.'() {
      await type('Name', 'Crest');
      const [placed, from] = [await volume('Crest'), await at(CROWN)];
      expect(placed).toMatchObject({
        radius: 0.05,
        values: { length: 1, clumping: 0.8, inclination: 0.1, tipColor: '#fff3dc' },
      });
      expect(placed.layer).toBeUndefined();
      await app.drag(from, { ...from, y: from.y + 12 }, 2);
      expect((await volume('Crest')).center[1]).toBeLessThan(placed.center[1]);
    },
    'Press X for symmetry, so that both sides get each stroke.': () => keyboard.press('x'),
    async 'Press L for the length brush, and drag from the hip to the shoulder. [ and ] change its size.'() {
      await stroke('l');
      await keyboard.press(']');
    },
    'Press C for the comb, and make the same stroke, against the lie of the fur.': () => stroke('c'),
    async 'Press Shift+F to see which way the hair now runs, and again to hide the arrows.'() {
      const plain = await look();
      await keyboard.press('Shift+F');
      expect(changedShare(plain, await look())).toBeGreaterThan(0.02);
      await keyboard.press('Shift+F');
      expect(changedShare(plain, await look())).toBe(0);
    },
    async 'Each stroke is a tube in a layer named after its brush. Unfold the layer and select the tube to move it or change what it does.'() {
      const [long, combed] = (await app.groom()).volumes.slice(-2);
      expect([long, combed]).toMatchObject([
        { shape: 'tube', layer: 'Length', mirror: 'x' },
        { shape: 'tube', layer: 'Comb', mirror: 'x', flow: 'along' },
      ]);
      expect(combed.radii[0] / long.radii[0]).toBeCloseTo(1.2, 1);
      await app.volume('Comb').getByRole('button', { name: 'Unfold' }).click();
      await app.volume(combed.name).click();
      const end = await at(SHOULDER);
      await app.drag(end, { ...end, y: end.y - 15 }, 2);
      expect((await volume(combed.name)).points.at(-1)[1]).toBeGreaterThan(combed.points.at(-1)[1]);
      await keyboard.press('Control+Z');
    },
    async 'Open Maps under the viewport and choose Length. White is long. These are the maps that you will export, and they change as you work. Press 1 to go back to fur.'() {
      await named('button', 'Maps').click();
      await named('button', 'Length map').click();
      await expect(named('button', 'Fur')).toHaveAttribute('aria-pressed', 'false');
      await keyboard.press('1');
      await expect(named('button', 'Fur')).toHaveAttribute('aria-pressed', 'true');
      await keyboard.press('2');
      // The list draws only the rows that fit, and the dock has taken its room.
      await keyboard.press('4');
    },
    async 'Press Ctrl+E, then Export. The zip holds a PNG for each attribute, and groom.json. For a game, choose its Target first.'() {
      exported = await app.exportZip();
      expect(Object.keys(exported)).toEqual(
        expect.arrayContaining(['length.png', 'clumping.png', 'groom.json']),
      );
    },
    async 'Choose Samples → Fox cub, other topology, which has other polygons and other UVs, and drop your groom.json on the window. The stripes, crest and strokes are all in place: they are volumes in space, and never belonged to the old mesh.'() {
      await app.choose('Samples', /^Fox cub, other topology/);
      await app.ready();
      await app.open({ name: 'groom.json', bytes: exported['groom.json'] });
      expect(await rows()).toEqual(expect.arrayContaining(['Tiger', 'Crest', 'Length', 'Comb']));
      await expect(named('region', 'Refit')).toBeHidden();
      const { center } = await volume('Crest');
      const length = readMap((await app.exportZip())['length.png']);
      const inCrest = probesOf('public/samples/fox-quads.obj')
        .filter(({ position }) => Math.hypot(...position.map((x, axis) => x - center[axis])) < 0.015)
        .map(({ uv }) => length(uv));
      expect(new Set(inCrest)).toEqual(new Set([1]));
    },
    async 'Now drop in a model of your own, and make it [an animal](animal.md), [an avatar](avatar.md) or [a hairstyle](hairstyle.md).'() {
      await app.open('public/samples/head.obj');
      await expect(named('button', 'Preview a fit')).toBeVisible();
    },
  };
  expect(passages).toEqual(Object.keys(actions));
  for (const passage of passages) await test.step(passage, actions[passage]);
});
