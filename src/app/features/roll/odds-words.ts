import type { Odds } from '../../../domain/dice/odds/distribution.js';
import { totalText } from '../../ui/roll-words.js';

/** Formats the chance of an uncertain outcome, so the text is never 0% or 100%. */
export function percentText(chance: number): string {
  if (chance < 0.001) return '<0.1%';
  return chance > 0.999 ? '>99.9%' : `${Number((100 * chance).toFixed(1))}%`;
}

export function spreadText({ min, max, mean }: Odds): string {
  const end = (value: number): string => (Number.isFinite(value) ? totalText(value) : 'no limit');
  return `Average ${totalText(Number(mean.toFixed(2)))}. Lowest: ${end(min)}. Highest: ${end(max)}.`;
}
