/** Smaller ones cost nothing to copy, and may be constants that their module still needs. */
const LARGE = 64 * 1024;

/**
 * Plain data in which each object that `swap` answers for is replaced. The rest is copied only where it holds
 * one, and what was shared stays shared.
 */
export function replaceIn(data: unknown, swap: (value: object) => unknown): unknown {
  const seen = new Map<object, unknown>();
  const inside = (value: object): unknown => {
    if (ArrayBuffer.isView(value)) return value;
    let copy: object | undefined;
    for (const [key, before] of Object.entries(value)) {
      const after = visit(before);
      if (Object.is(after, before)) continue;
      copy ??= Array.isArray(value) ? [...value] : { ...value };
      Reflect.set(copy, key, after);
    }
    return copy ?? value;
  };
  const visit = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (!seen.has(value)) seen.set(value, swap(value) ?? inside(value));
    return seen.get(value);
  };
  return visit(data);
}

/** The large arrays anywhere inside plain data, each once. */
export function largeViews(data: unknown): ArrayBufferView[] {
  const found: ArrayBufferView[] = [];
  replaceIn(data, (value) => {
    if (ArrayBuffer.isView(value) && value.buffer.byteLength >= LARGE) found.push(value);
  });
  return found;
}

export const largeBuffers = (data: unknown): ArrayBuffer[] => [
  ...new Set(largeViews(data).map(({ buffer }) => buffer as ArrayBuffer)),
];
