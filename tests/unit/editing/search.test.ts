import { expect, test } from 'vitest';
import { findEntries } from '../../../src/ui/controls/search-menu';

const entries = [
  { label: 'Trim', section: 'Tools', help: 'Cuts hair that is longer than a length.' },
  { label: 'Max length', section: 'Settings' },
  { label: 'Length', section: 'Tools', also: 'longer' },
  { label: 'Tip colour', section: 'Settings' },
];

test.each([
  ['length', ['Length', 'Max length', 'Trim']],
  ['LONGER ', ['Length', 'Trim']],
  ['color tip', ['Tip colour']],
  ['whisker', []],
])('the search for "%s" puts names before help', (typed, labels) => {
  expect(findEntries(entries, typed).map(({ label }) => label)).toEqual(labels);
});
