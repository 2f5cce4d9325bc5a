interface ArrayType<T> {
  new (buffer: ArrayBuffer, start: number, length: number): T;
  new (length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** Gives a typed array, full of zeros. */
export type Allocate = <T>(type: ArrayType<T>, length: number) => T;

export const allocateFresh: Allocate = (type, length) => new type(length);

/**
 * Lends working arrays to a job that is done again and again. Fresh ones cost more than the work in them, since each
 * large array brings the next collection of garbage closer.
 */
export class Scratch {
  private bytes = new Uint8Array(0);
  private used = 0;

  /** What it gives lasts until `reset`. */
  readonly allocate: Allocate = (type, length) => {
    const start = this.used;
    this.used += Math.ceil((length * type.BYTES_PER_ELEMENT) / 8) * 8;
    if (this.used > this.bytes.length) return new type(length);
    return new type(this.bytes.fill(0, start, this.used).buffer, start, length);
  };

  /** Takes back all that it lent, and makes room for as much again. */
  reset(): void {
    if (this.used > this.bytes.length) this.bytes = new Uint8Array(this.used);
    this.used = 0;
  }
}
