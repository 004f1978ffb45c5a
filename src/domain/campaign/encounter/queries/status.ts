import type { CampaignState } from '../../../changes/campaign-state.js';
import { defensiveBonusPattern } from '../../../rulesets/defensive-bonus.js';
import type { FightRules } from '../../../rulesets/fight-rules.js';
import { dueRound, roundsLeft } from '../../../turn-order/effect-clock.js';
import {
  activeCombatant,
  type Combatant,
  type Effect,
  type Encounter,
} from '../../../turn-order/encounter.js';
import { countOf, hitPointsOf, type DueSave, type RoundOfDamage, type Vitals } from '../../../vitals.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import { vitalsOf } from '../../sheet/vitals-kind.js';
import { currentEncounter } from './current-encounter.js';
import { healthWord } from './health.js';
import { labelsOf } from './labels.js';
import { allEffectsOn, placeInFight } from './situation.js';

export interface ShownEffect extends Pick<Effect, 'id' | 'name'> {
  readonly roundsLeft?: number;
  /** Such as "until the end of Ann’s turn in round 3". */
  readonly until?: string;
}

/** A creature's health and effects, and what it has to resolve. */
export interface Status {
  /** Absent if the viewer may see only the `health` word. */
  readonly vitals?: Vitals;
  readonly health: string;
  /** The armour class or defensive bonus, with any parry added. */
  readonly defence: string;
  readonly effects: readonly ShownEffect[];
  /** Short labels for the combatant's effects and counters, such as "Stunned 2". */
  readonly marks: readonly string[];
  /** Whether this is a character at 0 hit points, in a ruleset with death saves. */
  readonly isDying: boolean;
  /** An effect that should end because of 0 hit points or another condition, with that cause. */
  readonly broken?: Pick<Effect, 'id' | 'name'> & { readonly cause: string };
  readonly saves: readonly (DueSave & { readonly name: string })[];
  /** Recurring damage, such as bleeding, that has been neither applied nor dismissed, with its total. */
  readonly dueDamage?: {
    readonly name: string;
    readonly amount: number;
    readonly rounds: readonly RoundOfDamage[];
  };
}

interface Fight {
  readonly id: string;
  readonly order: Encounter;
  readonly labels: ReadonlyMap<string, string>;
  readonly combatant: Combatant;
  /** The combatant's place in the order. */
  readonly index: number;
}

export function statusOf(rules: FightRules, vitals: Vitals | undefined, fight?: Fight): Status {
  const effects = allEffectsOn(fight?.order, fight?.combatant.id ?? '', vitals).map((effect) =>
    shownEffect(effect, fight),
  );
  const hasActed =
    fight &&
    fight.order.phase !== 'setup' &&
    fight.index <= fight.order.activeIndex &&
    !fight.combatant.defeated;
  const makesDeathSaves = rules.deathSaves && (!fight || fight.combatant.characterId);
  return {
    vitals,
    health: vitals ? healthWord(vitals, rules) : '',
    defence: vitals ? shownDefence(vitals, rules) : '',
    effects,
    broken: vitals && brokenAmong(effects, vitals, rules),
    marks: [
      ...(vitals ? counterMarks(vitals, rules) : []),
      ...effects.map(({ name, roundsLeft }) => (roundsLeft ? `${name} ${roundsLeft}` : name)),
    ],
    isDying: Boolean(makesDeathSaves && vitals && hitPointsOf(vitals) === 0),
    saves: (vitals?.saves ?? []).flatMap((save) =>
      effects.filter((effect) => effect.id === save.effect).map(({ name }) => ({ ...save, name })),
    ),
    dueDamage: vitals && dueDamage(vitals, rules, hasActed ? fight : undefined),
  };
}

export interface CharacterStatus extends Status {
  readonly vitals: Vitals;
  readonly isInFight: boolean;
  readonly hasTurn: boolean;
}

/** A character's status, in the current fight or outside it. */
export function characterStatusOf(state: CampaignState, character: string): CharacterStatus {
  const place = placeInFight(currentEncounter(state), character);
  const fight = place && {
    ...place,
    id: place.encounter.id,
    labels: labelsOf(state, place.encounter),
    index: place.order.combatants.indexOf(place.combatant),
  };
  const vitals = vitalsOf(state, character);
  const hasTurn = place !== undefined && activeCombatant(place.order) === place.combatant;
  return {
    ...statusOf(rulesetOf(state).fight, vitals, fight),
    vitals,
    isInFight: place !== undefined,
    hasTurn,
  };
}

export function shownDefence(vitals: Vitals, { counters }: FightRules): string {
  const added = counters.reduce(
    (sum, { key, addsToDefence }) => sum + (addsToDefence ? countOf(vitals, key) : 0),
    0,
  );
  if (added === 0) return vitals.defence;
  const raised = vitals.defence.replace(
    defensiveBonusPattern(vitals.defence),
    (found) => `${Number(found) + added}`,
  );
  return raised === vitals.defence ? `${vitals.defence} +${added}`.trim() : raised;
}

function shownEffect({ id, name, ends }: Effect, fight: Fight | undefined): ShownEffect {
  if (!ends || !fight) return { id, name };
  const { order, labels } = fight;
  const anchor = labels.get(ends.anchor);
  const until = `until the ${ends.edge} of ${anchor ? `${anchor}’s` : 'a'} turn in round ${dueRound(order, ends)}`;
  return { id, name, roundsLeft: roundsLeft(order, ends), until };
}

/** Omits a wound level if no hit points are tracked, since the health word already shows that level. */
function counterMarks(vitals: Vitals, { counters }: FightRules): string[] {
  const hasFigures = vitals.maximum !== undefined || vitals.damage > 0;
  return counters.flatMap(({ key, name, levels }) => {
    const count = countOf(vitals, key);
    return count === 0 || (levels && !hasFigures) ? [] : (levels?.[count - 1] ?? `${name} ${count}`);
  });
}

function brokenAmong(effects: readonly ShownEffect[], vitals: Vitals, rules: FightRules): Status['broken'] {
  for (const { id, name } of effects) {
    const brokenBy = rules.conditions.find((condition) => condition.name === name)?.brokenBy;
    const cause =
      hitPointsOf(vitals) === 0
        ? `0 ${rules.healthName}`
        : effects.find((other) => brokenBy?.includes(other.name))?.name;
    if (brokenBy && cause) return { id, name, cause };
  }
  return undefined;
}

/** The recurring damage of a fight's present round, unless it has been applied. */
export function damageOfRound(
  vitals: Vitals,
  { counters }: FightRules,
  { id, order }: Pick<Fight, 'id' | 'order'>,
): RoundOfDamage | undefined {
  const once = `${id} ${order.roundNumber}`;
  const amount = countOf(vitals, counters.find(({ hurtsEachRound }) => hurtsEachRound)?.key ?? '');
  return amount > 0 && !vitals.applied.includes(once) ? { amount, once } : undefined;
}

function dueDamage(vitals: Vitals, rules: FightRules, fight: Fight | undefined): Status['dueDamage'] {
  const { owed = [] } = vitals;
  const present = fight && damageOfRound(vitals, rules, fight);
  const rounds = present && !owed.some(({ once }) => once === present.once) ? [...owed, present] : owed;
  const name = rounds.length > 0 && rules.counters.find(({ hurtsEachRound }) => hurtsEachRound)?.name;
  return name ? { name, amount: rounds.reduce((sum, { amount }) => sum + amount, 0), rounds } : undefined;
}
