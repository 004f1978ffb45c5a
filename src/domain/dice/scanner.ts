import { ResultError, fail, type Failure } from '../result.js';

/** Replaces the typographic minus and the dashes. The text keeps its length, and so its positions. */
export function withPlainMinus(text: string): string {
  return text.replace(/[\u2212\u2013\u2014]/g, '-');
}

export function ambiguous(reason: string, readings: readonly string[], position = 0): Failure {
  return fail('invalid-expression', `${reason} Write ${readings.join(' or ')}.`, { position, readings });
}

const ZERO = 48;

/** Signs from books and phone keyboards, with the plain sign that each stands for. */
const TYPOGRAPHIC_SIGNS: Record<string, string> = { '−': '-', '–': '-', '—': '-', '×': '*', '÷': '/' };

/** The character at an index, in lower case and with plain signs. It is empty past the end. */
function plainAt(text: string, index: number): string {
  if (index >= text.length) return '';
  const code = text.charCodeAt(index);
  if (code > 127) return plainSign(text.charAt(index));
  return String.fromCharCode(code >= 65 && code <= 90 ? code + 32 : code);
}

function plainSign(character: string): string {
  return TYPOGRAPHIC_SIGNS[character] ?? character;
}

/** A cursor over dice notation that ignores letter case. */
export class Scanner {
  /** Only `moveTo` sets it. */
  position = 0;
  /** The character at the cursor, in lower case and with plain signs. It is empty at the end. */
  next = '';

  constructor(readonly text: string) {
    this.moveTo(0);
  }

  moveTo(position: number): void {
    this.position = position;
    this.next = plainAt(this.text, position);
  }

  skip(count: number): void {
    this.moveTo(this.position + count);
  }

  get afterNext(): string {
    return plainAt(this.text, this.position + 1);
  }

  get isAtEnd(): boolean {
    return this.position >= this.text.length;
  }

  get isAtSpace(): boolean {
    return !this.isAtEnd && isSpace(this.text.charCodeAt(this.position));
  }

  skipSpaces(): void {
    while (this.isAtSpace) this.skip(1);
  }

  /** Consumes `character` if it comes next, and returns whether it did. */
  take(character: string): boolean {
    if (this.next !== character) return false;
    this.skip(1);
    return true;
  }

  /** Consumes and returns the first of `spellings` that comes next. List longer spellings first. */
  takeAny<Spelling extends string>(spellings: readonly Spelling[]): Spelling | undefined {
    for (const spelling of spellings) {
      let ahead = 0;
      while (ahead < spelling.length && plainAt(this.text, this.position + ahead) === spelling[ahead])
        ahead++;
      if (ahead < spelling.length) continue;
      this.skip(ahead);
      return spelling;
    }
    return undefined;
  }

  takeNumber(): number | undefined {
    const { text, position: start } = this;
    let end = start;
    let value = 0;
    for (; end < text.length; end++) {
      const digit = text.charCodeAt(end) - ZERO;
      if (digit < 0 || digit > 9) break;
      value = 10 * value + digit;
    }
    if (end === start) return undefined;
    this.moveTo(end);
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
