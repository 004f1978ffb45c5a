import { effectsOn, removeEffect } from '../../encounter/effects.js';
import { findCombatant, type Combatant } from '../../encounter/encounter.js';
import { setDefeated } from '../../encounter/set-defeated.js';
import {
  changeVitals,
  DEATH_SAVES,
  hitPointsOf,
  MAX_HIT_POINTS,
  type Vitals,
  type VitalsChange,
} from '../../encounter/vitals.js';
import type { CampaignState } from '../campaign-state.js';
import { existing, type Command, type Draft } from '../command.js';
import type { Character } from '../entities.js';
import { checkedNumber, checkedStats } from '../fight/checks.js';
import { isDown } from '../fight/health.js';
import { characterOf, vitalsIn } from '../fight/stats.js';
import { inFight, type FightWriter } from '../fight/writer.js';
import { vitalsIdOf } from '../hash.js';
import { rulesetOf, vitalsOf } from '../queries.js';

/** Changes the hit points and counters of several combatants as one action, with all that follows. */
export function affect(id: string, changes: ReadonlyMap<string, VitalsChange>): Command {
  return inFight(id, (writer) => {
    for (const [combatant, change] of changes)
      affectOne(writer, writer.combatant(combatant), checked(writer.scene.state, change));
  });
}

/** The same for characters who are in no fight. */
export function affectCharacters(changes: ReadonlyMap<string, VitalsChange>): Command {
  return ({ state }) =>
    [...changes].flatMap(([id, change]) =>
      withDying(state, vitalsOf(state, id), checked(state, change)).map((each) =>
        vitalsDraft(existing(state, 'character', id), each),
      ),
    );
}

/** Answers a reminder to save for an effect. A failed save ends the effect. */
export function settleSave(
  id: string,
  combatantId: string,
  saveId: string,
  outcome: 'kept' | 'lost',
): Command {
  return inFight(id, (writer) => {
    const combatant = writer.combatant(combatantId);
    const save = vitalsIn(writer.scene.state, writer.encounter, combatant).saves.find(
      (each) => each.id === saveId,
    );
    if (!save) return;
    record(writer, combatant, { op: 'save-made', id: saveId });
    if (outcome === 'lost')
      writer.apply(removeEffect(writer.order, { id: save.effect, target: combatantId }));
  });
}

/** The changes that give another character the same vitals. */
export function copyVitals(vitals: Vitals, to: Pick<Character, 'id' | 'audience'>): Draft[] {
  const { maximum = 0, damage, temporary, defence, initiative, counters } = vitals;
  const changes: VitalsChange[] = [
    { op: 'maximum', amount: maximum },
    { op: 'damage', amount: damage },
    { op: 'temporary', amount: temporary },
    ...Object.entries(counters).map(([counter, amount]) => ({ op: 'count', counter, amount }) as const),
    ...(defence || initiative ? [{ op: 'describe', defence, initiative } as const] : []),
  ];
  return changes
    .filter((each) => !('amount' in each) || each.amount > 0)
    .map((each) => vitalsDraft(to, each));
}

function affectOne(writer: FightWriter, combatant: Combatant, change: VitalsChange): void {
  const { state, actor } = writer.scene;
  const rules = rulesetOf(state).fight;
  const before = vitalsIn(state, writer.encounter, combatant);
  const after = changeVitals(before, change);
  for (const each of withDying(state, before, change, combatant)) record(writer, combatant, each);
  if (change.op === 'damage' && change.amount > 0) callForSaves(writer, combatant, change.amount, after);
  // A character at 0 still takes its turns, for its death saves.
  const isMonster = !combatant.characterId && actor.role === 'gm';
  const down = isDown(after, rules);
  if (isMonster && down !== isDown(before, rules) && down !== Boolean(combatant.defeated))
    writer.apply(setDefeated(writer.order, combatant.id, down));
}

/** Damage to a character at 0 is a failed death save, and one who was stable starts to make them again. */
function withDying(
  state: CampaignState,
  vitals: Vitals,
  change: VitalsChange,
  who?: Combatant,
): VitalsChange[] {
  const makesSaves = rulesetOf(state).fight.deathSaves && (!who || who.characterId);
  if (!makesSaves || change.op !== 'damage' || change.amount === 0 || hitPointsOf(vitals) !== 0)
    return [change];
  const anew = { op: 'death-save', successes: -DEATH_SAVES, failures: -DEATH_SAVES } as const;
  return [
    change,
    ...(vitals.successes === DEATH_SAVES ? [anew] : []),
    { op: 'death-save', successes: 0, failures: 1 },
  ];
}

function callForSaves(writer: FightWriter, combatant: Combatant, damage: number, after: Vitals): void {
  const { conditions } = rulesetOf(writer.scene.state).fight;
  for (const effect of effectsOn(writer.order, combatant.id)) {
    const difficulty = conditions.find(({ name }) => name === effect.name)?.saveAgainst?.(damage);
    if (difficulty === undefined) continue;
    if (hitPointsOf(after) === 0) writer.apply(removeEffect(writer.order, effect));
    else
      record(writer, combatant, { op: 'save-due', id: writer.scene.newId(), effect: effect.id, difficulty });
  }
}

function record(writer: FightWriter, combatant: Combatant, change: VitalsChange): void {
  const { encounter, scene } = writer;
  const character = characterOf(scene.state, encounter, combatant);
  // The players must not learn the id of an encounter that is only prepared.
  const isKnown = character?.audience === 'gm' || findCombatant(encounter.order, combatant.id);
  if (character) writer.include(vitalsDraft(character, change, isKnown ? encounter.id : undefined));
  else writer.write('gm', { type: 'encounter.vitals-changed', payload: { combatant: combatant.id, change } });
}

function vitalsDraft(
  { id: character, audience }: Pick<Character, 'id' | 'audience'>,
  change: VitalsChange,
  encounter?: string,
): Draft {
  return {
    entity: vitalsIdOf(character),
    audience,
    type: 'vitals.changed',
    payload: { character, encounter, change },
  };
}

function checked(state: CampaignState, change: VitalsChange): VitalsChange {
  if (change.op === 'describe') {
    const { defence, initiative } = checkedStats(state, change);
    return {
      op: 'describe',
      ...(change.defence !== undefined && { defence }),
      ...(change.initiative !== undefined && { initiative }),
    };
  }
  const counter = rulesetOf(state).fight.counters.find(
    ({ key }) => 'counter' in change && key === change.counter,
  );
  if ('amount' in change) checkedNumber(change.amount, 0, counter?.max ?? MAX_HIT_POINTS, 'amount');
  return change;
}
