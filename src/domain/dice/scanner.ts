import { Abandoned, fail } from '../result.js';

/** Replaces the typographic minus and the en dash. The text keeps its length, and so its positions. */
export function withPlainMinus(text: string): string {
  return text.replace(/[\u2212\u2013]/g, '-');
}

/** A cursor over dice notation that ignores letter case. */
export class Scanner {
  position = 0;
  private readonly folded: string;

  constructor(readonly text: string) {
    this.folded = withPlainMinus(text).replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  }

  peek(ahead = 0): string {
    return this.folded.charAt(this.position + ahead);
  }

  skipSpaces(): void {
    while (/\s/.test(this.peek())) this.position++;
  }

  /** Consumes the first of the spellings that stands here. List longer ones first. */
  take<Spelling extends string>(...spellings: Spelling[]): Spelling | undefined {
    const found = spellings.find((spelling) => this.folded.startsWith(spelling, this.position));
    if (found !== undefined) this.position += found.length;
    return found;
  }

  takeNumber(): number | undefined {
    const start = this.position;
    while (this.peek() >= '0' && this.peek() <= '9') this.position++;
    if (this.position === start) return undefined;
    const value = Number(this.folded.slice(start, this.position));
    return Number.isSafeInteger(value) ? value : this.refuse('That number is too large', start);
  }

  needNumber(what: string): number {
    return this.takeNumber() ?? this.refuse(`Expected ${what}`);
  }

  refuse(reason: string, position = this.position, code = 'invalid-expression'): never {
    const rest = this.text.slice(position).trim();
    const place = rest === '' ? 'at the end' : `at “${rest.length > 12 ? `${rest.slice(0, 12)}…` : rest}”`;
    throw new Abandoned(fail(code, `${reason} ${place}.`, { position }));
  }
}
