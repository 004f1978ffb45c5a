import type { Command } from '../../../changes/command.js';
import { looseName } from '../../../changes/names.js';
import { keyFrom, keyPrefixOf } from '../../../changes/short-key.js';
import type { Harm, TypedDamage } from '../../../rulesets/attack-rules.js';
import { damageTaken } from '../../../rulesets/damage-taken.js';
import type { Combatant } from '../../../turn-order/encounter.js';
import { hitPointsOf, MAX_HIT_POINTS } from '../../../vitals.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import { checkedNumber } from '../../sheet/stats-input.js';
import { creatureOf, vitalsIn } from '../queries/stats.js';
import { giveOne, MAX_ROUNDS } from './effects.js';
import { affectOne } from './vitals.js';
import { inFight, type FightWriter } from './writer.js';

export interface DamageInput {
  readonly parts: readonly TypedDamage[];
  readonly critical?: boolean;
  /** Damage with a key that has been dealt to this combatant before is ignored. */
  readonly key?: string;
}

/** Deals damage after the combatant's resistances. A conditional resistance counts. */
export function dealDamage(id: string, target: string, { parts, critical, key }: DamageInput): Command {
  return inFight(id, (writer) => {
    const combatant = writer.combatant(target);
    const resistances = creatureOf(writer.context.state, writer.encounter, combatant)?.resistances ?? [];
    const byType = new Map<string, number>();
    for (const { type, amount } of parts)
      byType.set(
        looseName(type),
        (byType.get(looseName(type)) ?? 0) + checkedNumber(amount, 0, MAX_HIT_POINTS, 'amount'),
      );
    const { total } = damageTaken(
      [...byType].map(([type, amount]) => ({ type, amount })),
      { resistances, choices: {} },
    );
    dealHarm(
      writer,
      combatant,
      { damage: total, isCritical: critical },
      key && keyPrefixOf(writer.context.actor) + keyFrom(key, target),
    );
  });
}

export function dealHarm(
  writer: FightWriter,
  combatant: Combatant,
  { damage = 0, isCritical, wound }: Harm,
  key?: string,
): void {
  const { state } = writer.context;
  const { counters, deathSaves } = rulesetOf(state).fight;
  const wounds = counters.find(({ levels }) => levels);
  if (wound && wounds)
    affectOne(writer, combatant, { op: 'wound', counter: wounds.key, amount: wound, most: wounds.max, key });
  if (checkedNumber(Math.min(damage, MAX_HIT_POINTS), 0, MAX_HIT_POINTS, 'amount') === 0) return;
  const isDying =
    deathSaves && combatant.characterId && hitPointsOf(vitalsIn(state, writer.encounter, combatant)) === 0;
  // Any damage at 0 hit points is one failed death save, and a critical hit is another.
  const failures = isDying && isCritical ? 1 : undefined;
  affectOne(writer, combatant, { op: 'damage', amount: Math.min(damage, MAX_HIT_POINTS), failures, key });
}

/** Deals all that is entered in the ruleset's `criticalForm`. `numbers` goes by the fields' labels. */
export function dealCritical(
  writer: FightWriter,
  combatant: Combatant,
  numbers: Readonly<Record<string, number>>,
  proposal?: string,
): void {
  const { attacks, counters } = rulesetOf(writer.context.state).fight;
  for (const [index, { label, counter, condition }] of (attacks.criticalForm ?? []).entries()) {
    const most = condition
      ? MAX_ROUNDS
      : (counters.find(({ key }) => key === counter)?.max ?? MAX_HIT_POINTS);
    const amount = checkedNumber(numbers[label] ?? 0, 0, most, label);
    const key = proposal && (index === 0 ? proposal : `${proposal} ${index}`);
    if (amount === 0) continue;
    if (condition) giveOne(writer, combatant.id, condition, { edge: 'end', turns: amount }, key);
    else if (counter) affectOne(writer, combatant, { op: 'tally', counter, by: amount, most, key });
    else dealHarm(writer, combatant, { damage: amount }, key);
  }
}
