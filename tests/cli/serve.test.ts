import { expect, it } from 'vitest';
import { workspace } from './pelage';

it('serves the app, and only the app, on loopback by default', async () => {
  const { start, run } = workspace();
  const printed = start('--port 0');
  await expect.poll(() => printed.text).toMatch(/http:\/\/127\.0\.0\.1:\d+\//);
  const url = new URL(/http:\S+/.exec(printed.text)![0]);

  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())!;
  expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
  for (const path of ['..%2fnode%2fcli.js', '%', 'missing.js'])
    expect((await fetch(url + path)).status).toBe(404);
  expect(run(`serve --port ${url.port}`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is in use'),
  });
});
