import type { CreatureAction } from './stat-block.js';

type Limits = Pick<CreatureAction, 'uses' | 'cost'>;

export interface NameWithLimits extends Limits {
  readonly name: string;
  /** What the brackets said of a limit that the action cannot count, such as "4/Day in Lair". */
  readonly remarks: readonly string[];
}

/** Takes "(Recharge 5-6)", "(3/Day)" and, for a legendary action, "(Costs 2 Actions)" out of a name. */
export function takeLimits(printed: string, section: CreatureAction['section']): NameWithLimits {
  let limits: Limits = {};
  const remarks: string[] = [];
  const name = printed.replace(/ ?\(([^()]{1,100})\)/g, (whole, inside: string) => {
    const phrases = inside.split(/[,;]/).map((phrase) => phrase.trim());
    const left = phrases.filter((phrase) => {
      const [uses, cost] = [usesOf(phrase), section === 'legendary' ? costOf(phrase) : undefined];
      if (uses && !limits.uses) limits = { ...limits, uses };
      else if (cost) limits = { ...limits, cost };
      else if (limits.uses && /^or \d/i.test(phrase)) remarks.push(phrase.slice(3));
      else return true;
      return false;
    });
    if (left.length === phrases.length) return whole;
    return left.length > 0 ? ` (${left.join(', ')})` : '';
  });
  return { name: name.trim(), ...limits, remarks };
}

function usesOf(phrase: string): CreatureAction['uses'] {
  const [, from] = /^recharges?:? (?:on (?:a )?)?([2-6])(?: ?(?:-|to|or) ?6|\+)?$/i.exec(phrase) ?? [];
  if (from) return { count: 1, per: 'recharge', from: Number(from) };
  const [, count = '1', period] =
    /^(?:([1-9]\d?) ?(?:\/|per|x\/) ?|recharges? (?:after|on) an? )(day|(?:short or long |short |long )?rest)$/i.exec(
      phrase,
    ) ?? [];
  // A long rest ends the day, while a use for each rest comes back after a short one too.
  return period ? { count: Number(count), per: /^(day|long)/i.test(period) ? 'day' : 'rest' } : undefined;
}

function costOf(phrase: string): number | undefined {
  return Number(/^(?:costs )?([1-9]\d?) actions?$/i.exec(phrase)?.[1]) || undefined;
}
