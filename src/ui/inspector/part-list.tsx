import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { Note } from '../controls/row';
import { useMesh } from '../use-document';

const MOST_SHOWN = 30;

export function usePartNames(): readonly string[] {
  const { parts } = useMesh();
  return useMemo(() => [...new Set(parts.flatMap((part) => part.names))], [parts]);
}

interface PartListProps {
  /** Names that the groom uses. Any that this model lacks are listed too, so that they can be taken off. */
  readonly used: readonly string[];
  readonly children: (name: string, label: string) => ReactNode;
}

/** One control for each object, group and material name of the model. */
export function PartList({ used, children }: PartListProps): ReactElement {
  const names = usePartNames();
  const [search, setSearch] = useState('');
  const known = new Set(names);
  const all = [...names, ...used.filter((name) => !known.has(name))];
  const found = all.filter((name) => name.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <>
      {(all.length > MOST_SHOWN / 2 || search) && (
        <div className="row-control">
          <div className="field text-field">
            <input
              aria-label="Find a part"
              placeholder="Find a part"
              value={search}
              onChange={({ target }) => setSearch(target.value)}
            />
          </div>
        </div>
      )}
      {found
        .slice(0, MOST_SHOWN)
        .map((name) => children(name, known.has(name) ? name : `${name} (not in this model)`))}
      {found.length > MOST_SHOWN && <Note>Search to find the other {found.length - MOST_SHOWN}.</Note>}
      {all.length === 0 && <Note>This model has no named objects, groups or materials.</Note>}
    </>
  );
}
