import type { Command } from '../../../changes/command.js';
import { canonicalJson } from '../../../changes/hash.js';
import { isLive, isSameEffect } from '../../../turn-order/effects.js';
import { removeCombatant } from '../../../turn-order/remove-combatant.js';
import { setDefeated } from '../../../turn-order/set-defeated.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import { activeHiddenCombatant, hiddenRows, isPublic } from '../model/full-turn-order.js';
import { detailsOf, hasBegunUnseen, withoutSecrets } from '../model/layers.js';
import { currentEncounter } from '../queries/current-encounter.js';
import { defeatStateOf, healthWord } from '../queries/health.js';
import { numbersOf, type Numbering } from '../queries/labels.js';
import { vitalsIn } from '../queries/stats.js';
import { inFight, type FightWriter } from './writer.js';

/**
 * Marks combatants as defeated, and publishes what players should learn from GM-only data. The command is
 * idempotent, so a GM's device runs it after every action and merge, and it usually writes nothing.
 */
export const publishDerived: Command = (context) => {
  const encounter = currentEncounter(context.state);
  if (!encounter?.secret || context.actor.role !== 'gm' || context.isOutdated) return [];
  return inFight(encounter.id, (writer) => {
    const { rollsEachRound = false } = encounter.secret ?? {};
    if (rollsEachRound !== (encounter.rollsEachRound ?? false))
      writer.write('all', { type: 'encounter.habit-told', payload: { rollsEachRound } });
    // Another device may have added prepared combatants while this device opened the encounter.
    publishPrepared(writer);
    publishStart(writer);
    publishNumbers(writer);
    markFallen(writer);
    publishHealth(writer);
    publishEffects(writer);
  })(context);
};

/** The public order cannot name a hidden combatant, so without this it would stay in set-up during its first turn. */
function publishStart(writer: FightWriter): void {
  const { encounter } = writer;
  const isHiddenFirst = encounter.order.phase === 'setup' && activeHiddenCombatant(encounter) !== undefined;
  if (isHiddenFirst !== hasBegunUnseen(encounter))
    writer.write('all', {
      type: 'encounter.start-told',
      payload: { begunRound: isHiddenFirst ? encounter.order.roundNumber : null },
    });
}

/** Gives the players the GM's numbers for a name, unless a gap in them would give a hidden monster away. */
function publishNumbers(writer: FightWriter): void {
  const { encounter } = writer;
  const [own, shown] = [numbersOf(encounter), numbersOf(withoutSecrets(encounter))];
  const seen = [...shown].flatMap(([id, theirs]) => {
    const { name, number } = own.get(id) as Numbering;
    return name === theirs.name ? { id, name, number, differs: number !== theirs.number } : [];
  });
  const unseen = hiddenRows(encounter).flatMap(({ id }) => (shown.has(id) ? [] : (own.get(id) ?? [])));
  for (const name of new Set(seen.filter(({ differs }) => differs).map((each) => each.name))) {
    const group = seen.filter((each) => each.name === name);
    const highest = Math.max(...group.map(({ number }) => number));
    if (unseen.some((each) => each.name === name && each.number < highest)) continue;
    const isTold = (id: string, number: number): boolean =>
      canonicalJson(encounter.numbers?.[id]) === canonicalJson({ name, number });
    for (const { id: combatant, number } of group.filter(({ id, number }) => !isTold(id, number)))
      writer.write('all', {
        type: 'encounter.number-told',
        payload: { combatant, numbered: { name, number } },
      });
  }
}

/** Updates `defeated` only when a combatant's `DefeatState` changes, so a GM's manual choice lasts until then. */
function markFallen(writer: FightWriter): void {
  const { state } = writer.context;
  const rules = rulesetOf(state).fight;
  for (const combatant of writer.order.combatants) {
    const { fall: before = 'up' } = detailsOf(writer.encounter, combatant.id);
    const fall = defeatStateOf(vitalsIn(state, writer.encounter, combatant), rules, combatant);
    if (fall === before) continue;
    writer.write('gm', { type: 'encounter.fall-noted', payload: { combatant: combatant.id, fall } });
    const defeated = fall === 'down' && before === 'up' ? Boolean(combatant.defeated) : fall === 'out';
    if (defeated !== Boolean(combatant.defeated))
      writer.apply(setDefeated(writer.order, combatant.id, defeated));
  }
}

function publishHealth(writer: FightWriter): void {
  const { encounter, context } = writer;
  const rules = rulesetOf(context.state).fight;
  for (const combatant of encounter.order.combatants.filter(({ characterId }) => !characterId)) {
    const word = healthWord(vitalsIn(context.state, encounter, combatant), rules);
    if (word !== (encounter.health[combatant.id] ?? ''))
      writer.write('all', { type: 'encounter.health-told', payload: { combatant: combatant.id, word } });
  }
}

/** Publishes untimed copies of GM-only effects. An ended copy is not removed during a hidden turn. */
function publishEffects(writer: FightWriter): void {
  const { encounter } = writer;
  const { effects = [], shared = {} } = encounter.secret ?? {};
  const isHiddenTurn = activeHiddenCombatant(encounter) !== undefined;
  const share = (id: string, isShared: boolean): void =>
    writer.write('gm', { type: 'encounter.effect-shared', payload: { id, shared: isShared } });

  for (const id of new Set([...effects.map((effect) => effect.id), ...Object.keys(shared)])) {
    const effect = effects.find((each) => each.id === id);
    const publicCopy = encounter.order.effects?.find((each) =>
      effect ? isSameEffect(each, effect) : each.id === id,
    );
    const targetIsShown = effect !== undefined && isPublic(encounter, effect.target);
    if (effect && targetIsShown && isLive(effect)) {
      if (shared[id] === true) continue;
      writer.writeEffect('all', { id, target: effect.target, name: effect.name });
      share(id, true);
    } else if (shared[id] === true && !(targetIsShown && (isHiddenTurn || !publicCopy))) {
      if (publicCopy)
        writer.write('all', {
          type: 'encounter.effect-removed',
          payload: { combatant: publicCopy.target, id },
        });
      share(id, false);
    }
  }
}

/** Adds the prepared combatants to the public turn order, except those marked hidden. */
export function publishPrepared(writer: FightWriter): void {
  const { encounter, context } = writer;
  for (const row of hiddenRows(encounter)) {
    // A character who has become the GM's secret, or was deleted, must not be named.
    if (row.characterId && !context.state.get('character', row.characterId))
      writer.apply(removeCombatant(writer.order, row.id));
    else if (!detailsOf(encounter, row.id).hidden && !encounter.arrivals.some(({ id }) => id === row.id))
      writer.enter('all', row, { once: true });
  }
}
