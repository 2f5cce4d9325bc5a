// Puts the manual into the built app, which caches it for use offline with everything else.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import type { Plugin } from 'vite';
import { listPages } from './pages.ts';

const FOR_DEVELOPERS = ['architecture', 'performance'];

const read = (page: string): string => readFileSync(`docs/${page}.md`, 'utf8');
const titleOf = (page: string): string => read(page).split('\n', 1)[0].slice('# '.length);
const sectionOf = (page: string): string =>
  FOR_DEVELOPERS.includes(page) ? 'Developers' : page.startsWith('reference/') ? 'Reference' : 'Guides';

/** A page as HTML. `carry` is given each file of the repository that it shows. */
export function renderPage(page: string, carry: (path: string) => void): string {
  const folder = posix.dirname(page);
  const from = (path: string): string => posix.relative(`/manual/${folder}`, `/${path}`);
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if ((token.type !== 'link' && token.type !== 'image') || /^(https:|#)/.test(token.href)) return;
      const path = posix.join('docs', folder, token.href);
      if (path.startsWith('public/')) token.href = from(path.slice('public/'.length));
      else if (/\.md(#|$)/.test(path)) token.href = token.href.replace('.md', '.html');
      else if (token.type === 'image') carry(path);
      // The source is not part of the site, so a link to it stays plain text.
      else Object.assign(token, { type: 'text' });
    },
  });
  const pages = listPages();
  const link = (to: string): string =>
    `<a href="${from(`manual/${to}.html`)}"${to === page ? ' aria-current="page"' : ''}>${titleOf(to)}</a>`;
  const contents = ['Guides', 'Reference', 'Developers'].map(
    (section) =>
      `<h2>${section}</h2>${pages
        .filter((each) => sectionOf(each) === section)
        .map(link)
        .join('')}`,
  );
  const body = marked
    .parse(read(page), { async: false })
    .replaceAll('<table>', '<div class="table" tabindex="0"><table>')
    .replaceAll('</table>', '</table></div>');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${titleOf(page)} · Pelage</title>
<link rel="icon" href="${from('icons/icon-192.png')}">
<link rel="stylesheet" href="${from('manual/manual.css')}">
<main>${body}</main>
<nav aria-label="Manual">${contents.join('')}</nav>
</html>
`;
}

export const manualSite: Plugin = {
  name: 'manual',
  generateBundle() {
    const emit = (name: string, source: string | Buffer): void =>
      void this.emitFile({ type: 'asset', fileName: `manual/${name}`, source });
    const pictures = new Set<string>();
    for (const page of listPages())
      emit(
        `${page}.html`,
        renderPage(page, (path) => pictures.add(path)),
      );
    for (const path of pictures) emit(posix.relative('docs', path), readFileSync(path));
    emit('manual.css', readFileSync('scripts/manual/manual.css'));
  },
};
