import { distance } from 'fastest-levenshtein';

/** A sentence that offers the nearest of the known names to a mistyped one, or failing that lists them. */
export function suggestName(typed: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  const gaps = known.map((name) => distance(typed.slice(0, 100).toLowerCase(), name.toLowerCase()));
  const least = gaps.reduce((a, b) => Math.min(a, b));
  if (least <= Math.min(typed.length - 1, Math.max(2, typed.length / 3))) {
    return `Did you mean ${JSON.stringify(known[gaps.indexOf(least)])}?`;
  }
  const shown = known
    .slice(0, 30)
    .map((name) => (/^[\w.-]{1,40}$/.test(name) ? name : JSON.stringify(name.slice(0, 40))));
  return `The choices are ${shown.join(', ')}${known.length > 30 ? ' and more' : ''}.`;
}
