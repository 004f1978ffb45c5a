import { ResultError, fail, type Failure } from '../result.js';

/** Replaces the typographic minus and the dashes. The text keeps its length, and so its positions. */
export function withPlainMinus(text: string): string {
  return text.replace(/[\u2212\u2013\u2014]/g, '-');
}

export function ambiguous(reason: string, readings: readonly string[], position = 0): Failure {
  return fail('invalid-expression', `${reason} Write ${readings.join(' or ')}.`, { position, readings });
}

const ZERO = 48;
const END = -1;

/** Signs from books and phone keyboards, by character code, with the plain sign that each stands for. */
const TYPOGRAPHIC_SIGNS = new Map(
  Object.entries({ '−': '-', '–': '-', '—': '-', '×': '*', '÷': '/' }).map(([sign, plain]) => [
    sign.charCodeAt(0),
    plain.charCodeAt(0),
  ]),
);

/** A cursor over dice notation that ignores letter case. */
export class Scanner {
  position = 0;

  constructor(readonly text: string) {}

  /** The next character, in lower case and with plain signs. It is empty at the end. */
  peek(ahead = 0): string {
    const code = this.codeAt(ahead);
    return code === END ? '' : String.fromCharCode(code);
  }

  private codeAt(ahead: number): number {
    const index = this.position + ahead;
    if (index >= this.text.length) return END;
    const code = this.text.charCodeAt(index);
    if (code > 127) return TYPOGRAPHIC_SIGNS.get(code) ?? code;
    return code >= 65 && code <= 90 ? code + 32 : code;
  }

  get isAtEnd(): boolean {
    return this.position >= this.text.length;
  }

  skipSpaces(): void {
    while (!this.isAtEnd && isSpace(this.text.charCodeAt(this.position))) this.position++;
  }

  /** Consumes `spelling` if it comes next, and returns whether it did. */
  take(spelling: string): boolean {
    for (let ahead = 0; ahead < spelling.length; ahead++)
      if (this.codeAt(ahead) !== spelling.charCodeAt(ahead)) return false;
    this.position += spelling.length;
    return true;
  }

  /** Consumes and returns the first of `spellings` that comes next. List longer spellings first. */
  takeAny<Spelling extends string>(spellings: readonly Spelling[]): Spelling | undefined {
    for (const spelling of spellings) if (this.take(spelling)) return spelling;
    return undefined;
  }

  takeNumber(): number | undefined {
    const start = this.position;
    let value = 0;
    for (; !this.isAtEnd; this.position++) {
      const digit = this.text.charCodeAt(this.position) - ZERO;
      if (digit < 0 || digit > 9) break;
      value = 10 * value + digit;
    }
    if (this.position === start) return undefined;
    return value <= Number.MAX_SAFE_INTEGER ? value : this.refuse('That number is too large', start);
  }

  /** Tests the text from the cursor on. The pattern must start with `^`. */
  match(pattern: RegExp): RegExpExecArray | null {
    return pattern.exec(withPlainMinus(this.text.slice(this.position)));
  }

  /** Refuses the text from `start` to the cursor, and offers the whole text with each spelling in its place. */
  refuseAmbiguous(reason: string, start: number, spellings: readonly string[]): never {
    const readings = spellings.map(
      (each) => this.text.slice(0, start) + each + this.text.slice(this.position),
    );
    throw new ResultError(ambiguous(reason, readings, start));
  }

  needNumber(what: string): number {
    return this.takeNumber() ?? this.refuse(`Expected ${what}`);
  }

  refuse(reason: string, position = this.position, code = 'invalid-expression'): never {
    const rest = this.text.slice(position).trim();
    const place = rest === '' ? 'at the end' : `at “${rest.length > 12 ? `${rest.slice(0, 12)}…` : rest}”`;
    throw new ResultError(fail(code, `${reason} ${place}.`, { position }));
  }
}

function isSpace(code: number): boolean {
  return (code <= 32 || code > 126) && /\s/.test(String.fromCharCode(code));
}
