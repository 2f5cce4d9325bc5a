import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { listPages } from '../../scripts/manual/pages';
import { withReference } from '../../scripts/manual/reference';
import { renderPage } from '../../scripts/manual/site';
import { MANUAL_PAGES } from '../../src/state/manual';

const read = (path) => readFileSync(path, 'utf8');
const paths = listPages().map((page) => `docs/${page}.md`);
const linksOf = (path) =>
  [...read(path).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
    file: file ? join(dirname(path), file).replaceAll('\\', '/') : path,
    anchor,
  }));

test('the generated reference is up to date: `npm run reference` writes it', async () => {
  for (const path of paths.filter((each) => read(each).includes('<!-- generated')))
    expect(read(path)).toBe(await withReference(path, read(path)));
});

test('every link leads to a file and a heading, and every picture is shown somewhere', () => {
  const html = new Map(listPages().map((page) => [`docs/${page}.md`, renderPage(page, () => {})]));
  const links = ['README.md', ...paths].flatMap(linksOf);
  const dead = links.filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !html.get(file).includes(` id="${anchor}"`)),
  );
  expect(dead).toEqual([]);
  const unused = readdirSync('docs/images').filter(
    (name) => !links.some(({ file }) => file === `docs/images/${name}`),
  );
  expect(unused).toEqual([]);
});

test('the app calls each page by its title', () => {
  for (const [page, name] of Object.entries(MANUAL_PAGES))
    expect(read(`docs/${page}.md`)).toMatch(new RegExp(`^# ${name}`));
});
