import { EMPTY_ENCOUNTER } from '../encounter/encounter.js';
import { compareChanges, type Change } from './change.js';
import type { Call, CallAnswer, CampaignEncounter, Entities, Kind, View } from './entities.js';
import { foldEncounter, undoingOf } from './fold-encounter.js';
import type { Statement } from './payloads.js';
import { readChange } from './read-change.js';

/** Raise it when a fold gives other views or learns a new type: devices then fold everything again. */
export const FOLD_VERSION = 2;

const CREATES = /\.(created|set)$/;
const SETS_FIELDS = /\.(edited|arranged|handed-over)$/;

/**
 * Folds the changes of one entity, given in any order. It checks no rights and never throws. What it
 * cannot read is passed over, and still counts for the stamps.
 */
export function foldEntity<K extends Kind>(kind: K, id: string, changes: readonly Change[]): View<K> {
  const read = [...changes]
    .sort(compareChanges)
    .map((change) => ({ change, statement: statementOf(change) }));
  const retracted = new Set(
    read.flatMap(({ statement }) =>
      statement && 'action' in statement.payload
        ? [`${statement.payload.author} ${statement.payload.action}`]
        : [],
    ),
  );
  let view: View = { kind, id, stamps: {} };
  const isUndone = ({ author, action }: Change): boolean => retracted.has(`${author} ${action}`);
  for (const { change, statement } of read) view = advance(view, change, statement, isUndone(change));
  for (const { change, statement } of read) {
    if (isUndone(change)) view = advance(view, change, undoingOf(statement), false);
  }
  return view as View<K>;
}

/** Adds a change that is newer than all in the view. A retraction takes a whole `foldEntity` to show. */
export function foldNext(view: View, change: Change): View {
  return advance(view, change, statementOf(change), false);
}

function statementOf(change: Change): Statement | undefined {
  const read = readChange(change);
  return read.ok ? read.value : undefined;
}

function advance(view: View, change: Change, statement: Statement | undefined, retracted: boolean): View {
  const stamps = {
    ...view.stamps,
    [change.audience]: Math.max(change.stamp, view.stamps[change.audience] ?? 0),
  };
  const value = statement ? nextValue(view, change, statement, retracted) : view.value;
  return { ...view, stamps, ...(value && { value }) };
}

function nextValue(
  { kind, value }: View,
  change: Change,
  statement: Statement,
  retracted: boolean,
): View['value'] {
  if (CREATES.test(statement.type)) {
    // An undone creation stays as a deleted entity, so that changes which refer to it can still be judged.
    return {
      ...(kind === 'encounter' && { order: EMPTY_ENCOUNTER, step: 0, departures: [] }),
      ...(kind === 'call' && { answers: [] }),
      created: change.stamp,
      ...value,
      ...statement.payload,
      id: change.entity,
      audience: change.audience,
      ...(retracted && { deleted: true }),
    } as Entities[Kind];
  }
  if (!value) return undefined;
  if (SETS_FIELDS.test(statement.type))
    return retracted ? value : ({ ...value, ...statement.payload } as Entities[Kind]);
  if (statement.type === 'call.answered' && !retracted) {
    return withAnswer(value as Call, {
      ...statement.payload,
      action: change.action,
      audience: change.audience,
    });
  }
  return kind === 'encounter' ? foldEncounter(value as CampaignEncounter, statement, retracted) : value;
}

/** The first answer stands, so rolling again gains nothing. */
function withAnswer(call: Call, answer: CallAnswer): Call {
  if (call.answers.some(({ character }) => character === answer.character)) return call;
  return { ...call, answers: [...call.answers, answer] };
}
