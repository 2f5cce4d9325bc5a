import { click, distance, expect, openBall, press, RADIUS, test, volumesOf } from './tools-scene';

test('spheres are placed, moved and resized, one undo step a gesture', async ({ app, page }) => {
  const at = await openBall(app);
  await press(app, 's');
  await app.drag(at(0, 0), at(45, 0));
  const [placed] = await volumesOf(app);
  expect(placed).toMatchObject({ shape: 'sphere', values: { length: 1 } });
  expect(distance(placed.center)).toBeCloseTo(RADIUS, 1);

  await test.step('the centre slides over the surface', async () => {
    await press(app, 'q');
    await app.drag(at(0, 0), at(-90, 60));
    const [slid] = await volumesOf(app);
    expect(distance(slid.center, placed.center)).toBeGreaterThan(0.15);
    expect(distance(slid.center)).toBeCloseTo(RADIUS, 1);
    await press(app, 'Control+z');
  });

  await test.step('Escape cancels a drag, however it goes on', async () => {
    await page.mouse.move(at(0, 0).x, at(0, 0).y);
    await page.mouse.down();
    await page.mouse.move(at(60, 0).x, at(60, 0).y);
    await page.keyboard.press('Escape');
    await page.mouse.move(at(90, 0).x, at(90, 0).y);
    await page.mouse.up();
    expect(await volumesOf(app)).toEqual([placed]);
  });

  await test.step('an arm resizes a sphere evenly, or moves it along one axis', async () => {
    await press(app, 'r');
    await app.drag(at(0, -60), at(0, -120));
    await press(app, 'w');
    await app.drag(at(0, -60), at(0, -90));
    const [{ shape, radius, center }] = await volumesOf(app);
    expect(shape).toBe('sphere');
    expect(radius / placed.radius).toBeCloseTo(2, 0);
    expect(center[1]).toBeGreaterThan(placed.center[1] + 0.03);
    expect(distance(center.with(1, 0), placed.center.with(1, 0))).toBeLessThan(1e-9);
  });

  await press(app, 'Control+z', 'Control+z', 'Control+z');
  expect(await volumesOf(app)).toEqual([]);
});

test('volumes are picked by clicking and turn together, and tubes have editable points', async ({
  app,
  page,
}) => {
  const at = await openBall(app);
  await press(app, 's');
  await click(app, at(-110, 0));
  await click(app, at(110, 0));
  const before = await volumesOf(app);
  await press(app, 'q', 'Escape', 'e');
  await click(app, at(-110, 25));
  await page.keyboard.down('Shift');
  await click(app, at(110, 25));
  await page.keyboard.up('Shift');
  await app.drag(at(52, -52), at(-52, -52));
  const [left, right] = await volumesOf(app);
  expect(distance(left.center, right.center)).toBeCloseTo(distance(before[0].center, before[1].center), 5);
  expect(right.center[1] - left.center[1]).toBeGreaterThan(0.3);

  await press(app, 'Delete', 'w', 's');
  await page.getByRole('radio', { name: 'Tube' }).click();
  await app.drag(at(-120, 0), at(120, 0));
  await press(app, 'q');
  await app.drag(at(120, 0), at(120, -80));
  await page.mouse.dblclick(at(-90, 0).x, at(-90, 0).y);
  const [{ points }] = await volumesOf(app);
  expect(points).toHaveLength(6);
  expect(points[5][1] - points[0][1]).toBeGreaterThan(0.1);
  await page.mouse.dblclick(at(-120, 0).x, at(-120, 0).y);
  expect((await volumesOf(app))[0].points).toEqual(points.slice(1));
});

test('the camera answers to the mouse, the keys and two fingers', async ({ app, page, context }) => {
  const at = await openBall(app);
  await press(app, 's');
  /** The point of the ball in the middle of the view, found by placing a sphere there. */
  const probe = async () => {
    await click(app, at(0, 0));
    const [{ center, radius }] = await volumesOf(app);
    await press(app, 'Control+z');
    return { center, radius };
  };
  const heading = ({ center }) => (Math.atan2(center[0], center[2]) * 180) / Math.PI;
  const first = await probe();

  await page.keyboard.down('Alt');
  await app.drag(at(0, 0), at(100, 0));
  await page.keyboard.up('Alt');
  await press(app, 'ArrowRight');
  const turned = await probe();
  expect(heading(first) - heading(turned)).toBeGreaterThan(40);

  const device = await context.newCDPSession(page);
  const touch = (type, ...points) =>
    device.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  await touch('touchStart', at(-30, 0));
  await touch('touchStart', at(-30, 0), at(30, 0));
  await touch('touchMove', at(-75, 0), at(75, 0));
  await touch('touchEnd');
  // The first finger began a sphere, which the second took back. In a close-up new spheres are smaller.
  expect(await volumesOf(app)).toEqual([]);
  expect((await probe()).radius).toBeLessThan(first.radius * 0.6);

  await press(app, 'f');
  // The camera glides back, so an early click finds it on the way.
  await expect.poll(async () => (await probe()).radius).toBeCloseTo(first.radius, 2);
});
