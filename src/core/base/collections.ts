interface Keyed<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The entry of a map, made when it is first asked for. */
export function entryOf<Key, Value>(map: Keyed<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

/** Works a result out once for each object, and keeps it for as long as the object lives. */
export function memoise<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => entryOf(known, key, () => make(key));
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export const namesOf = (items: readonly { readonly name: string }[]): string[] =>
  items.map(({ name }) => name);
export const idsIn = (items: readonly { readonly id: string }[]): string[] => items.map(({ id }) => id);

export const sumOf = <Item>(items: readonly Item[], count: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + count(item), 0);

/**
 * A copy for a hot loop to read. V8 can give each object that is made by spreading a layout of its own, and then throws
 * away the loop's compiled code whenever it meets the next.
 */
export const withCommonLayout = <T extends object>(value: T): T => Object.assign({}, value);
