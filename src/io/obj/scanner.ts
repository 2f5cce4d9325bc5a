import type { ObjBuilder } from './builder';
import type { NumberReader } from './numbers';

const [TAB, LF, CR, SPACE, HASH, PLUS, MINUS, POINT, SLASH, ZERO] = [...'\t\n\r #+-./0'].map((character) =>
  character.charCodeAt(0),
);
const [LETTER_E, LETTER_F, LETTER_N, LETTER_T, LETTER_V] = [...'efntv'].map((letter) => letter.charCodeAt(0));

const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const MOST_NUMBERS = 8;
const MOST_CORNERS = 64;
const DECLINED = -1;

const isBlank = (byte: number): boolean => byte === SPACE || byte === TAB;
const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;
export const isLineEnd = (byte: number): boolean => byte === LF || byte === CR;

/**
 * Reads plainly written v, vt, vn and f lines straight from their bytes. They are nearly all of any
 * large file. It declines every other line untouched, and StatementReader takes that as text.
 */
export class LineScanner {
  private readonly numbers = new Float64Array(MOST_NUMBERS);
  private readonly references = new Float64Array(MOST_CORNERS * 3);
  private count = 0;

  constructor(
    private readonly builder: ObjBuilder,
    private readonly locale: NumberReader,
  ) {}

  /** Returns where the line ends, or -1 to decline it. The bytes must hold a line end after `at`. */
  scan(bytes: Uint8Array, at: number): number {
    while (isBlank(bytes[at])) at++;
    const [first, second] = [bytes[at], bytes[at + 1]];
    if (first === LETTER_F && isBlank(second)) return this.scanFace(bytes, at + 2);
    if (first !== LETTER_V) return isLineEnd(first) ? at : DECLINED;
    const isVertex = isBlank(second);
    if (!isVertex && !((second === LETTER_T || second === LETTER_N) && isBlank(bytes[at + 2])))
      return DECLINED;
    if (isVertex && this.locale.grouping === '.') return DECLINED;
    const end = this.scanNumbers(bytes, at + 2);
    if (end < 0 || this.count < (second === LETTER_T ? 2 : 3)) return DECLINED;
    if (isVertex) this.builder.addVertex(this.numbers, this.count);
    else if (second === LETTER_T) this.builder.addUv(this.numbers);
    else this.builder.addNormal(this.numbers);
    return end;
  }

  private scanNumbers(bytes: Uint8Array, at: number): number {
    for (this.count = 0; this.count < MOST_NUMBERS; this.count++) {
      let byte = bytes[at];
      while (isBlank(byte)) byte = bytes[++at];
      if (isLineEnd(byte)) return at;
      if (byte === HASH) {
        while (!isLineEnd(bytes[at])) at++;
        return at;
      }
      const start = at;
      const sign = byte === MINUS ? -1 : 1;
      if (byte === MINUS || byte === PLUS) byte = bytes[++at];
      let mantissa = 0;
      let digits = 0;
      let power = 0;
      for (; isDigit(byte); byte = bytes[++at], digits++) mantissa = mantissa * 10 + (byte - ZERO);
      if (byte === POINT) {
        for (byte = bytes[++at]; isDigit(byte); byte = bytes[++at], power--)
          mantissa = mantissa * 10 + (byte - ZERO);
        this.locale.sawDecimalPoint = true;
      }
      if (digits === 0 && power === 0) return DECLINED;
      if ((byte | 32) === LETTER_E) {
        byte = bytes[++at];
        const exponentSign = byte === MINUS ? -1 : 1;
        if (byte === MINUS || byte === PLUS) byte = bytes[++at];
        if (!isDigit(byte)) return DECLINED;
        let exponent = 0;
        for (; isDigit(byte); byte = bytes[++at]) exponent = exponent * 10 + (byte - ZERO);
        power += exponentSign * exponent;
      }
      if ((!isBlank(byte) && !isLineEnd(byte)) || at - start > 64) return DECLINED;
      // One multiplication or division of two exact numbers rounds correctly. Longer numbers need the engine.
      if (mantissa > Number.MAX_SAFE_INTEGER || Math.abs(power) >= POWERS_OF_TEN.length) {
        let word = '';
        for (let i = start; i < at; i++) word += String.fromCharCode(bytes[i]);
        this.numbers[this.count] = Number(word);
      } else
        this.numbers[this.count] =
          sign * (power < 0 ? mantissa / POWERS_OF_TEN[-power] : mantissa * POWERS_OF_TEN[power]);
    }
    return DECLINED;
  }

  private scanFace(bytes: Uint8Array, at: number): number {
    const { references } = this;
    for (let size = 0; size < MOST_CORNERS; size++) {
      let byte = bytes[at];
      while (isBlank(byte)) byte = bytes[++at];
      if (isLineEnd(byte)) {
        if (size < 3) return DECLINED;
        this.builder.addFace(references, size);
        return at;
      }
      references[size * 3 + 1] = references[size * 3 + 2] = 0;
      for (let slot = 0; slot < 3; slot++) {
        const negative = byte === MINUS;
        if (negative) byte = bytes[++at];
        if (!isDigit(byte) && (slot === 0 || negative)) return DECLINED;
        let value = 0;
        for (; isDigit(byte); byte = bytes[++at]) value = value * 10 + (byte - ZERO);
        references[size * 3 + slot] = negative ? -value : value;
        if (byte !== SLASH) break;
        byte = bytes[++at];
        // "1/ 2" is one corner with a stray space, or two corners: the text reader decides.
        if (isBlank(byte) && slot === 0) return DECLINED;
      }
      if (!isBlank(byte) && !isLineEnd(byte)) return DECLINED;
    }
    return DECLINED;
  }
}
