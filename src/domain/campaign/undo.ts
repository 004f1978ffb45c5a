import { isSameTurn, turnOf } from '../turn-order/encounter.js';
import { ResultError, fail } from '../result.js';
import { kindOf, ROLL_LOG, type Change } from '../changes/change.js';
import { existing, type Command, type Draft, type CommandContext } from '../changes/command.js';
import { isPublic } from './encounter/model/whole-order.js';
import { FightWriter } from './encounter/commands/writer.js';
import { readChange } from '../changes/versions.js';

const UNDOABLE = ['character', 'copy', 'skillGroup', 'skill', 'encounter', 'vitals', 'creature'] as const;

/** Retracts the changes of one action, synced or not. A roll stays in the log, and only what it did is undone. */
export function undoAction(changes: readonly Change[]): Command {
  return (context) => {
    const done = changes.filter(({ entity }) => entity !== ROLL_LOG);
    if (done.length === 0 && changes.length > 0) throw cannotUndo();
    const retractions = new Map(
      done.map((change) => [`${change.entity} ${change.audience}`, retractionOf(change)]),
    );
    return [...retractions.values(), ...done.flatMap((change) => turnBack(change, done, context))];
  };
}

function cannotUndo(): ResultError {
  return new ResultError(fail('cannot-undo', 'That cannot be undone.'));
}

function retractionOf(change: Change): Draft {
  const { entity, audience, action, author } = change;
  const kind = UNDOABLE.find((each) => each === kindOf(change));
  if (!kind) throw cannotUndo();
  return { entity, audience, type: `${kind}.retracted`, payload: { action, author } };
}

/** The turn goes back only if the fight has not moved on since. */
function turnBack(change: Change, action: readonly Change[], context: CommandContext): Draft[] {
  const read = readChange(change);
  if (!read.ok || read.value.type !== 'encounter.turn-noted') return [];
  const { turn, before, back } = read.value.payload;
  const writer = new FightWriter(context, existing(context.state, 'encounter', change.entity));
  if (!before || !isSameTurn(turn, turnOf(writer.order))) return [];
  // Whoever had the turn in hiding may have been revealed since, by another action.
  const isShown =
    isPublic(writer.encounter, before.turn.combatant ?? '') &&
    !action.some(({ type }) => type === 'encounter.hiding-set');
  writer.moveTo(before.turn, isShown ? before.turn : before.shown, { back: !back || undefined });
  return writer.drafts;
}
