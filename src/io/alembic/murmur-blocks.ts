// The inner loop of MurmurHash3 x64 128, in WebAssembly. JavaScript has no quick 64-bit product, and took a third of the
// time of writing a file. The loop is short enough to spell out here, so the build needs no compiler for it.

export const [C1, C2] = [0x87c37b91114253d5n, 0x4cf5ad432745937fn];

/** The function's arguments, and then its one variable. */
const [END, H1, H2, FACTOR1, FACTOR2, ADDED1, ADDED2, AT] = [0, 1, 2, 3, 4, 5, 6, 7];
const [I32, I64] = [0x7f, 0x7e];
const [ADD, MULTIPLY, XOR, ROTATE, ADD_32, BELOW_32, CLOSE] = [0x7c, 0x7e, 0x85, 0x89, 0x6a, 0x49, 0x0b];
const [LOOP, REPEAT_IF] = [
  [0x03, 0x40],
  [0x0d, 0],
];

type Code = number | readonly Code[];

const get = (variable: number): Code => [0x20, variable];
const set = (variable: number): Code => [0x21, variable];
const small = (value: number, type = I64): Code => [type === I64 ? 0x42 : 0x41, value];
const load = (offset: number): Code => [get(AT), 0x29, 3, offset];
const flatten = (code: Code): number[] => (typeof code === 'number' ? [code] : code.flatMap(flatten));
/** One byte holds the length, since nothing here reaches 128. */
const sized = (...code: Code[]): Code => [flatten(code).length, code];
const named = (letter: string): Code => sized(letter.charCodeAt(0));

// prettier-ignore
const BODY: Code = [
  LOOP,
  load(0), get(FACTOR1), MULTIPLY, small(31), ROTATE, get(FACTOR2), MULTIPLY, get(H1), XOR,
  small(27), ROTATE, get(H2), ADD, small(5), MULTIPLY, get(ADDED1), ADD, set(H1),
  load(8), get(FACTOR2), MULTIPLY, small(33), ROTATE, get(FACTOR1), MULTIPLY, get(H2), XOR,
  small(31), ROTATE, get(H1), ADD, small(5), MULTIPLY, get(ADDED2), ADD, set(H2),
  get(AT), small(16, I32), ADD_32, set(AT),
  get(AT), get(END), BELOW_32, REPEAT_IF,
  CLOSE,
  get(H1), get(H2), CLOSE,
];

const MODULE: Code = [
  [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  // Its sections: the function's type, the function, one page of memory, the two exports, and the code.
  [1, sized(1, 0x60, sized(I32, I64, I64, I64, I64, I64, I64), sized(I64, I64))],
  [3, sized(1, 0)],
  [5, sized(1, 0, 1)],
  [7, sized(2, named('f'), 0, 0, named('m'), 2, 0)],
  [10, sized(1, sized(1, 1, I32, BODY))],
];

export type MurmurState = readonly [bigint, bigint];

interface Exports {
  f(end: number, ...numbers: bigint[]): MurmurState;
  readonly m: WebAssembly.Memory;
}

let exported: Exports | undefined;

/** Mixes whole blocks of 16 bytes into a state. */
export function mixBlocks(start: MurmurState, bytes: Uint8Array): MurmurState {
  exported ??= new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(flatten(MODULE))))
    .exports as unknown as Exports;
  const page = new Uint8Array(exported.m.buffer);
  let state = start;
  for (let at = 0; at < bytes.length; at += page.length) {
    const piece = bytes.subarray(at, at + page.length);
    page.set(piece);
    state = exported.f(piece.length, ...state, C1, C2, 0x52dce729n, 0x38495ab5n);
  }
  return state;
}
