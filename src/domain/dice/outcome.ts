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
  let sum = 0;
  for (const part of parts) sum += part.value ?? 0;
  return sum;
}

/** A zero modifier is left out of a breakdown. */
export function modifierParts(modifier: number): Part[] {
  return modifier === 0 ? [] : [{ value: modifier }];
}

export function signed(value: number): string {
  return value < 0 ? `${value}` : `+${value}`;
}

/** Most of a breakdown is faces, and most of its cost would be to spell them. */
const ADDED = Array.from({ length: 101 }, (_, value) => ` +${value}`);

/** Writes parts so that what stands outside round brackets works out to their sum. */
export function writeParts(parts: readonly Part[]): string {
  let text = '';
  let started = false;
  for (const { value, working, note } of parts) {
    if (value !== undefined) {
      const isSigned = working === undefined ? value < 0 : working.startsWith('-');
      if (started && !isSigned) text += (working === undefined && ADDED[value]) || ` +${working ?? value}`;
      else text += (text && ' ') + (working ?? value);
      started = true;
    }
    if (note !== undefined) text += `${text ? ' (' : '('}${note})`;
  }
  return started ? text : `${text && `${text} `}0`;
}
