import { readdirSync } from 'node:fs';
import { MANUAL_PAGES } from '../../src/state/manual.ts';

/** Every page of docs/, without its extension. Those that the app links to come first. */
export function listPages(): string[] {
  const found = readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.md'))
    .map((path) => path.replaceAll('\\', '/').slice(0, -'.md'.length));
  return [...new Set([...Object.keys(MANUAL_PAGES), ...found.sort()])];
}
