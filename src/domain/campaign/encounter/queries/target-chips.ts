import type { CampaignState } from '../../../changes/campaign-state.js';
import { looseName } from '../../../changes/names.js';
import type { Condition } from '../../../rulesets/fight-rules.js';
import { findCombatant, type Combatant, type Encounter } from '../../../turn-order/encounter.js';
import { hitPointsOf } from '../../../vitals.js';
import { chipsOf, type Chip } from '../../modifiers/chips.js';
import type { Aiming } from '../../rolls/roll-request.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import type { Skill } from '../../sheet/skill-kind.js';
import { rollKindOf } from '../../sheet/skill-roll-kind.js';
import { fullTurnOrder } from '../model/full-turn-order.js';
import type { CampaignEncounter } from '../model/layers.js';
import { allEffectsOn, type PlaceInFight } from './situation.js';
import { vitalsIn } from './stats.js';

const CRITICAL = 'crit';

/** The combatants among `ids` that can still be aimed at. */
export function targetsAmong(order: Encounter, ids: readonly string[]): Combatant[] {
  return [...new Set(ids)]
    .flatMap((id) => findCombatant(order, id) ?? [])
    .filter(({ defeated }) => !defeated);
}

/** The ruleset's conditions that a combatant has, with the one that a character has for being at 0 hit points. */
export function conditionsOn(
  state: CampaignState,
  { encounter, order, combatant }: PlaceInFight,
): Condition[] {
  const { conditions, deathSaves } = rulesetOf(state).fight;
  const vitals = vitalsIn(state, encounter, combatant);
  const names = allEffectsOn(order, combatant.id, vitals).map(({ name }) => looseName(name));
  const dying = combatant.characterId && hitPointsOf(vitals) === 0 && deathSaves?.condition;
  return conditions.filter(({ name }) => name === dying || names.includes(looseName(name)));
}

/** The chips that the conditions of the first target offer to an attack on it. */
export function targetChipsOf(
  state: CampaignState,
  encounter: CampaignEncounter,
  { targets, chips = {} }: Aiming,
): Chip[] {
  const order = fullTurnOrder(encounter);
  const [target] = targetsAmong(order, targets);
  if (!target) return [];
  const isAutomatic = state.get('campaign', state.id)?.conditionsChangeRolls === true;
  return conditionsOn(state, { encounter, order, combatant: target }).flatMap(({ name, whenAttacked = [] }) =>
    whenAttacked.map(({ value, when }): Chip => {
      const key = `target ${name} ${value}`;
      const label = `Target ${name.toLowerCase()}${when ? `, ${when}` : ''}`;
      return {
        key,
        name: label,
        value,
        kinds: ['attack'],
        isTargets: true,
        on: chips[key] ?? (isAutomatic && !when),
      };
    }),
  );
}

export function makesCritical({ on, value }: Chip): boolean {
  return on && value === CRITICAL;
}

/** A monster's chips, which come from its conditions and counters. Switching them is not stored. */
export function monsterChipsOf(
  state: CampaignState,
  { encounter, order, combatant }: PlaceInFight,
  switched: Aiming['chips'] = {},
): Chip[] {
  const vitals = vitalsIn(state, encounter, combatant);
  const situation = {
    character: combatant.id,
    vitals,
    effects: allEffectsOn(order, combatant.id, vitals),
    time: { encounter: encounter.id, round: order.roundNumber },
  };
  return chipsOf(state, situation).map((chip) => ({ ...chip, on: switched[chip.key] ?? chip.on }));
}

export function hasAimedSkills(state: CampaignState, character: string): boolean {
  const ruleset = rulesetOf(state).id;
  const isAimed = (skill: Skill): boolean =>
    !!skill.save || ['attack', 'damage'].includes(rollKindOf(state, skill, { ...skill.formula, ruleset }));
  return state.list('skill').some((skill) => skill.character === character && isAimed(skill));
}

/** Whom a combatant can aim at: the other side first, and then its own. The defeated are left out. */
export function possibleTargets<T extends Combatant>(
  all: readonly T[],
  attacker: Pick<Combatant, 'characterId'>,
): T[] {
  const isAlly = ({ characterId }: Combatant): number => Number(!characterId === !attacker.characterId);
  return all.filter(({ defeated }) => !defeated).sort((a, b) => isAlly(a) - isAlly(b));
}
