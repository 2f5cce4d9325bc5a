import { distance } from 'fastest-levenshtein';

/** A sentence that offers the nearest of the known names to a mistyped one, or failing that lists them. */
export function suggestName(typed: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  const gaps = known.map((name) => distance(typed.slice(0, 100).toLowerCase(), name.toLowerCase()));
  const least = gaps.reduce((a, b) => Math.min(a, b));
  if (least <= Math.min(typed.length - 1, Math.max(2, typed.length / 3))) {
    return `Did you mean ${JSON.stringify(known[gaps.indexOf(least)])}?`;
  }
  return `The choices are ${known.slice(0, 30).join(', ')}${known.length > 30 ? ' and more' : ''}.`;
}
