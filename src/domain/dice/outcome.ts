import type { Die } from './die.js';

/** What a glance at a roll should catch. */
export type Mark = 'crit' | 'fumble' | 'open-ended-high' | 'open-ended-low' | 'chain-stopped';

/** One step of a breakdown. */
export interface Part {
  /** What it adds. A part without a value, such as a dropped die, is only its note. */
  readonly value?: number;
  /** Written in place of the value's digits, for a product or quotient. */
  readonly working?: string;
  /** Written in brackets. */
  readonly note?: string;
}

/** What the dice did, before it is put into words. */
export interface Outcome {
  readonly parts: readonly Part[];
  readonly dice: Die[];
  readonly marks: Mark[];
}

export function sumOf(parts: readonly Part[]): number {
  return parts.reduce((sum, part) => sum + (part.value ?? 0), 0);
}

/** A zero modifier is left out of a breakdown. */
export function modifierParts(modifier: number): Part[] {
  return modifier === 0 ? [] : [{ value: modifier }];
}

export function signed(value: number): string {
  return value < 0 ? `${value}` : `+${value}`;
}

/** Writes parts so that what stands outside round brackets works out to their sum. */
export function writeParts(parts: readonly Part[]): string {
  const words: string[] = [];
  let started = false;
  for (const { value, working, note } of parts) {
    if (value !== undefined) {
      const text = working ?? `${value}`;
      words.push(started && !text.startsWith('-') ? `+${text}` : text);
      started = true;
    }
    if (note !== undefined) words.push(`(${note})`);
  }
  if (!started) words.push('0');
  return words.join(' ');
}
