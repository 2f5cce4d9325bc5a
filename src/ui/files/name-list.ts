import { formatCount } from '../../core/mesh/formats';

const SHOWN = 3;

/** "Mane, Tail, Ears and 4 more". */
export function listNames(named: readonly { readonly name: string }[]): string {
  const first = named
    .slice(0, SHOWN)
    .map(({ name }) => name)
    .join(', ');
  return named.length > SHOWN ? `${first} and ${formatCount(named.length - SHOWN)} more` : first;
}
