// Exporters that print with the user's locale write 2,5 for 2.5, and 1,000 or 1.000 for 1000.

export type Separator = ',' | '.';

const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const NOT_FINITE = /^[+-]?(nan.*|inf(inity)?|∞|1[.,]#\w+)$/i;
const GROUPED = /^([+-]?[1-9]\d{0,2}([,.'’_\u00a0\u202f])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/;

/** Splits a statement's arguments. Commas and semicolons separate them only where they cannot be in a number. */
export function splitArguments(text: string, least: number): string[] {
  const tight = text.trim().replace(/ ?\/ ?(?=[\d/-])/g, '/');
  // A no-break space is a thousands separator only in a line that has ordinary spaces too.
  const spaces = /[ \t]/.test(tight) ? /(?:[^\S\u00a0\u202f]|;|[\u00a0\u202f](?!\d{3}\b))+/ : /[\s;]+/;
  const words = tight.split(spaces).filter((word) => word !== '' && word !== ',');
  const pieces = words.length < least ? words.flatMap((word) => word.split(',')) : words;
  return pieces.map((word) => word.replace(/,$/, '')).filter((word) => word !== '');
}

/** Reads the numbers of one file, and keeps what they reveal about its locale. */
export class NumberReader {
  sawDecimalPoint = false;
  sawDecimalComma = false;
  /** The character that has certainly been seen between thousands. */
  sawGrouping?: string;
  /** The first coordinate, such as 1,500, that was taken as a decimal but could be thousands. */
  doubt?: { readonly line: number; readonly word: string };

  /** With `grouping`, coordinates that could be read both ways are thousands. */
  constructor(readonly grouping?: Separator) {}

  /** Undefined for a word that is no number. `line` is given for coordinates, which alone can run to thousands. */
  decimal(text: string, line?: number): number | undefined {
    const word = text
      .replace(/[\u2212\u2013]/g, '-')
      .replace(/(?<=\d)d(?=[+-]?\d)|(?<=\d)f$/i, suffixToPlain);
    if (NOT_FINITE.test(word)) return NaN;
    const grouped = GROUPED.exec(word);
    if (grouped) {
      const [, whole, separator, fraction] = grouped;
      const certain =
        fraction !== undefined || !'.,'.includes(separator) || whole.split(separator).length > 2;
      if (certain) this.sawGrouping = separator;
      if (fraction !== undefined) this.noteDecimal(word[whole.length]);
      if (certain || (line !== undefined && separator === this.grouping))
        return Number(`${whole.replaceAll(separator, '')}.${fraction ?? ''}`);
      if (separator === ',') {
        if (line !== undefined) this.doubt ??= { line, word };
        return Number(word.replace(',', '.'));
      }
    }
    const plain = word.replace(',', '.');
    if (!PLAIN.test(plain)) return undefined;
    this.noteDecimal(word[plain.indexOf('.')]);
    return Number(plain);
  }

  /** Undefined for a word that is no whole number. */
  index(text: string): number | undefined {
    const word = text.replace('\u2212', '-');
    const grouped = GROUPED.exec(word);
    if (grouped && grouped[3] === undefined) {
      this.sawGrouping = grouped[2];
      return Number(word.replaceAll(grouped[2], ''));
    }
    return /^[+-]?\d+(\.0*)?$/.test(word) ? Number(word) : undefined;
  }

  /** The separator of thousands, if the file turned out to have one that its coordinates may have used. */
  missedGrouping(): Separator | undefined {
    if (this.sawGrouping === ',' && this.doubt && !this.sawDecimalComma) return ',';
    if (this.sawGrouping === '.' && this.sawDecimalPoint && this.sawDecimalComma) return '.';
    return undefined;
  }

  private noteDecimal(separator: string | undefined): void {
    if (separator === ',') this.sawDecimalComma = true;
    if (separator === '.') this.sawDecimalPoint = true;
  }
}

/** Fortran writes its exponent with a D, and C ends a float with an f. */
const suffixToPlain = (letter: string): string => (letter.toLowerCase() === 'd' ? 'e' : '');
