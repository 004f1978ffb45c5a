import { halved } from '../vitals.js';
import {
  totalOf,
  type AttackFacts,
  type DamageResistance,
  type OutcomeSwitch,
  type TypedDamage,
} from './attack-rules.js';

interface DamageTaken {
  readonly total: number;
  readonly text: string;
  readonly switches: OutcomeSwitch[];
}

/** For each type: nothing if immune, or else half for a save, half for resistance, and double if vulnerable. */
export function damageTaken(
  damage: readonly TypedDamage[],
  { resistances, choices }: Pick<AttackFacts, 'resistances' | 'choices'>,
  hasSaved = false,
): DamageTaken {
  const switches = new Map<string, OutcomeSwitch>();
  const isOn = (key: string, label: string, byDefault: boolean, isShown?: boolean): boolean => {
    switches.set(key, { key, label, on: choices[key] ?? byDefault, isShown });
    return choices[key] ?? byDefault;
  };
  const parts = damage.map(({ type, amount }) => {
    // Damage without a type may be of any, so every resistance is offered for it, switched off.
    const effects = resistances
      .filter((each) => !type || each.type === type)
      .filter((each) =>
        isOn(`${each.effect} ${each.type}`, describeResistance(each), !!type, !type || !!each.when),
      )
      .map(({ effect }) => effect);
    const mayResist = !resistances.some((each) => each.type === type && each.effect === 'resistant');
    if (mayResist && isOn(`resistant ${type}`, type ? `Resistant to ${type}` : 'Resistant', false))
      effects.push('resistant');
    const saved = hasSaved ? halved(Math.max(0, amount)) : Math.max(0, amount);
    const resisted = effects.includes('resistant') ? halved(saved) : saved;
    const taken = effects.includes('immune') ? 0 : resisted * (effects.includes('vulnerable') ? 2 : 1);
    const notes = effects.includes('immune') ? ['immune'] : [...new Set(effects)];
    return { type, amount: taken, note: notes.length > 0 ? ` (${notes.join(', ')})` : '' };
  });
  return {
    total: totalOf(parts),
    text: parts.map(({ type, amount, note }) => `${amount} ${type || 'damage'}${note}`).join(' + '),
    switches: [...switches.values()],
  };
}

function describeResistance({ effect, type, when }: DamageResistance): string {
  const word = { resistant: 'Resistant', immune: 'Immune', vulnerable: 'Vulnerable' }[effect];
  return `${word} to ${type}${when ? ` ${when}` : ''}`;
}
