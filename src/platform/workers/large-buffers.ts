/** Smaller ones cost nothing to copy, and may be constants that their module still needs. */
const LARGE = 64 * 1024;

/** The large buffers anywhere inside plain data, each once. */
export function largeBuffers(data: unknown): ArrayBuffer[] {
  const found = new Set<ArrayBuffer>();
  const visit = (value: unknown): void => {
    if (ArrayBuffer.isView(value)) {
      if (value.buffer instanceof ArrayBuffer && value.buffer.byteLength >= LARGE) found.add(value.buffer);
    } else if (typeof value === 'object' && value !== null) Object.values(value).forEach(visit);
  };
  visit(data);
  return [...found];
}
