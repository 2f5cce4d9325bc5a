import { readFileSync, writeFileSync } from 'node:fs';
import { listPages } from './pages';
import { withReference } from './reference';

for (const path of listPages().map((page) => `docs/${page}.md`))
  writeFileSync(path, await withReference(path, readFileSync(path, 'utf8')));
