import './search-menu.css';
import { Search, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { Autocomplete, Input, Menu, SearchField, type PopoverProps } from 'react-aria-components';
import { MenuItem, MenuSection, PointPopover, type PointedProps } from './menu';

export interface SearchEntry {
  readonly label: string;
  readonly section: string;
  readonly help?: string;
  /** Other words that find it. */
  readonly also?: string;
  readonly icon?: LucideIcon;
  readonly shortcut?: string;
  readonly run: () => void;
}

const MOST_FOUND = 40;

/** Those that have every typed word, best first: by how their label starts, then by their label, then by their help. */
export function findEntries<Entry extends SearchEntry>(entries: readonly Entry[], typed: string): Entry[] {
  // Either spelling of colour finds it.
  const fold = (text: string): string => text.toLowerCase().replaceAll('our', 'or');
  const words = fold(typed).trim().split(/\s+/);
  const has = (text: string): boolean => words.every((word) => fold(text).includes(word));
  const rank = ({ label, section, help = '', also = '' }: Entry): number =>
    [
      fold(label) === words.join(' '),
      fold(label).startsWith(words.join(' ')),
      has(`${label} ${also}`),
      has(`${label} ${section} ${help}`),
    ].indexOf(true);
  return [0, 1, 2, 3].flatMap((level) => entries.filter((entry) => rank(entry) === level));
}

interface SearchMenuProps extends PointedProps, Pick<PopoverProps, 'placement'> {
  readonly label: string;
  /** What is looked for, such as "node". */
  readonly thing: string;
  readonly entries: readonly SearchEntry[];
  readonly typed: string;
  readonly onType: (typed: string) => void;
}

export function SearchMenu({
  label,
  thing,
  entries,
  typed,
  onType,
  ...point
}: SearchMenuProps): ReactElement {
  const itemOf = (entry: SearchEntry): ReactElement => (
    <MenuItem
      key={entries.indexOf(entry)}
      icon={entry.icon}
      help={entry.help ?? entry.section}
      shortcut={entry.shortcut}
      onAction={entry.run}
    >
      {entry.label}
    </MenuItem>
  );
  const listed = entries.slice(0, MOST_FOUND);
  return (
    <PointPopover {...point} className="popover search-menu" aria-label={label}>
      <Autocomplete inputValue={typed} onInputChange={onType}>
        <SearchField
          className="field text-field"
          aria-label={`Find a ${thing}`}
          autoFocus
          onClear={point.onClose}
        >
          <Search aria-hidden />
          <Input placeholder={`Find a ${thing}`} />
        </SearchField>
        <Menu
          className="menu"
          aria-label={label}
          onClose={point.onClose}
          renderEmptyState={() => <p className="menu-header">No {thing} matches.</p>}
        >
          {typed.trim()
            ? findEntries(entries, typed).slice(0, MOST_FOUND).map(itemOf)
            : [...new Set(listed.map(({ section }) => section))].map((title) => (
                <MenuSection key={title} title={title}>
                  {listed.filter(({ section }) => section === title).map(itemOf)}
                </MenuSection>
              ))}
        </Menu>
      </Autocomplete>
    </PointPopover>
  );
}
