import type { Payload } from '../../../changes/change-type.js';
import { entityId, type Command, type CommandContext } from '../../../changes/command.js';
import { cleanName } from '../../../changes/names.js';
import { startEncounter } from '../../../turn-order/start-encounter.js';
import { NOTHING_PUBLIC } from '../model/layers.js';
import { passTurn, takeTurnBack } from '../model/turn-steps.js';
import { keepLastingEffects } from './effects.js';
import { rollMissing } from './initiative.js';
import { publishPrepared } from './publish-derived.js';
import { refillAtTurn } from './turn-refills.js';
import { keepDueDamage } from './vitals.js';
import { FightWriter, inFight, onEncounter } from './writer.js';

/** Creates an encounter that only GMs can see until it is opened. */
export function prepareEncounter(title: string): Command {
  return (context) => prepared(context, title).finish();
}

/** Creates an empty encounter and makes it the current encounter. */
export function createEncounter(title: string): Command {
  return (context) => {
    const writer = prepared(context, title);
    open(writer);
    return writer.finish();
  };
}

/** Makes a prepared or ended encounter the current encounter, and ends the previous current encounter. */
export const openEncounter = (id: string): Command => onEncounter(id, open);

export const endEncounter = (id: string): Command =>
  onEncounter(id, (writer) => {
    const { order } = writer;
    const haveActed = order.phase === 'setup' ? [] : order.combatants.slice(0, order.activeIndex + 1);
    keepDueDamage(writer, order, haveActed);
    keepLastingEffects(writer);
    writer.write('all', { type: 'encounter.ended', payload: { ended: true } });
  });

export function planEncounter(id: string, plan: Payload<'encounter.planned'>): Command {
  return onEncounter(id, (writer) => {
    const payload = { ...plan, ...(plan.title !== undefined && { title: cleanName(plan.title) }) };
    writer.write('gm', { type: 'encounter.planned', payload });
  });
}

/** Starts the round. If initiative is rolled each round, first rolls for combatants who have none. */
export const startFight = (id: string): Command =>
  inFight(id, (writer) => {
    if (writer.encounter.secret?.rollsEachRound) rollMissing(writer);
    writer.apply(startEncounter(writer.order));
    refillAtTurn(writer);
  });

export const nextTurn = (id: string): Command =>
  inFight(id, (writer) => {
    const before = writer.order;
    writer.apply(passTurn(writer.encounter, before));
    if (writer.order.roundNumber > before.roundNumber) keepDueDamage(writer, before, before.combatants);
    refillAtTurn(writer);
  });

export const previousTurn = (id: string): Command =>
  inFight(id, (writer) => writer.apply(takeTurnBack(writer.encounter, writer.order)));

export function prepared(context: CommandContext, title: string): FightWriter {
  const writer = new FightWriter(context, {
    ...NOTHING_PUBLIC,
    id: entityId(context),
    audience: 'gm',
    created: 0,
  });
  // A new encounter inherits this setting from the latest encounter.
  const rollsEachRound = context.state.list('encounter').at(-1)?.secret?.rollsEachRound ?? false;
  writer.write('gm', { type: 'encounter.prepared', payload: { title: cleanName(title), rollsEachRound } });
  return writer;
}

function open(writer: FightWriter): void {
  const { state } = writer.context;
  const { id, onTable } = writer.encounter;
  const running = state.list('encounter').filter((each) => each.onTable && !each.ended && each.id !== id);
  writer.include(...running.flatMap((each) => endEncounter(each.id)(writer.context)));
  if (onTable) return writer.write('all', { type: 'encounter.ended', payload: { ended: false } });
  writer.write('all', { type: 'encounter.opened', payload: {} });
  publishPrepared(writer);
}
