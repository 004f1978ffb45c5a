import type { Command } from '../../../changes/command.js';
import { isLive, isSameEffect } from '../../../turn-order/effects.js';
import { setDefeated } from '../../../turn-order/set-defeated.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import { detailsOf } from '../model/layers.js';
import { hiddenActor, isPublic } from '../model/whole-order.js';
import { currentEncounter } from '../queries/current-encounter.js';
import { fallOf, healthWord } from '../queries/health.js';
import { vitalsIn } from '../queries/stats.js';
import { publishPrepared } from './encounter.js';
import { inFight, type FightWriter } from './writer.js';

/**
 * Marks the fallen, and publishes what the players should learn from the GM's secrets. It goes by the
 * state alone, so a GM's device runs it after every action and every merge, and mostly it writes nothing.
 */
export const publishDerived: Command = (context) => {
  const encounter = currentEncounter(context.state);
  if (!encounter?.secret || context.actor.role !== 'gm' || context.isOutdated) return [];
  return inFight(encounter.id, (writer) => {
    const { rollsEachRound = false } = encounter.secret ?? {};
    if (rollsEachRound !== (encounter.rollsEachRound ?? false))
      writer.write('all', { type: 'encounter.habit-told', payload: { rollsEachRound } });
    // Another device may have added to the prepared list while this one opened it.
    publishPrepared(writer);
    markFallen(writer);
    publishHealth(writer);
    publishEffects(writer);
  })(context);
};

/** Only a change of health marks or unmarks someone, so the GM's own word holds until the next one. */
function markFallen(writer: FightWriter): void {
  const { state } = writer.context;
  const rules = rulesetOf(state).fight;
  for (const combatant of writer.order.combatants) {
    const { fall: before = 'up' } = detailsOf(writer.encounter, combatant.id);
    const fall = fallOf(vitalsIn(state, writer.encounter, combatant), rules, combatant);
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

/** An effect that is timed in secret shows as one without an end. Its end waits for a turn that is in view. */
function publishEffects(writer: FightWriter): void {
  const { encounter } = writer;
  const { effects = [], shared = {} } = encounter.secret ?? {};
  const waits = hiddenActor(encounter) !== undefined;
  const share = (id: string, isShared: boolean): void =>
    writer.write('gm', { type: 'encounter.effect-shared', payload: { id, shared: isShared } });

  for (const id of new Set([...effects.map((effect) => effect.id), ...Object.keys(shared)])) {
    const effect = effects.find((each) => each.id === id);
    const twin = encounter.order.effects?.find((each) =>
      effect ? isSameEffect(each, effect) : each.id === id,
    );
    const targetIsShown = effect !== undefined && isPublic(encounter, effect.target);
    if (effect && targetIsShown && isLive(effect)) {
      if (shared[id] === true || (waits && shared[id] === false)) continue;
      writer.writeEffect('all', { id, target: effect.target, name: effect.name });
      share(id, true);
    } else if (shared[id] === true && !(targetIsShown && (waits || !twin))) {
      if (twin)
        writer.write('all', { type: 'encounter.effect-removed', payload: { combatant: twin.target, id } });
      share(id, false);
    }
  }
}
