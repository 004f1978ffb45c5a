import { actionKey, ROLL_LOG, type Change } from '../changes/change.js';
import type { Command, Draft } from '../changes/command.js';
import { fail, ResultError } from '../result.js';
import { definitionOf } from './kinds.js';

/** Retracts one action's changes, synced or not. A roll stays in the log, and only its effects are undone. */
export function undoAction(changes: readonly Change[]): Command {
  return (context) => {
    const done = changes.filter(({ entity }) => entity !== ROLL_LOG);
    if (done.length === 0 && changes.length > 0) throw cannotUndo();
    const retractions = new Map(
      done.map((change) => [
        `${change.entity} ${change.audience} ${actionKey(change)}`,
        retractionOf(change),
      ]),
    );
    return [
      ...retractions.values(),
      ...done.flatMap((change) => definitionOf(change)?.afterUndo?.(context, change, done) ?? []),
    ];
  };
}

function cannotUndo(): ResultError {
  return new ResultError(fail('cannot-undo', 'That cannot be undone.'));
}

function retractionOf(change: Change): Draft {
  const { entity, audience, action, author } = change;
  const { canUndo, types = {} } = definitionOf(change) ?? {};
  const [type] = Object.entries(types).find(([, { effect }]) => effect === 'retract') ?? [];
  if (!canUndo || !type) throw cannotUndo();
  return { entity, audience, type, payload: { action, author } } as Draft;
}
