import { isSameTurn, turnOf } from '../../encounter/encounter.js';
import { Abandoned, fail } from '../../result.js';
import { kindOf, ROLL_LOG, type Change } from '../change.js';
import { existing, type Command, type Draft, type Scene } from '../command.js';
import { FightWriter } from '../fight/writer.js';
import { readChange } from '../read-change.js';

const UNDOABLE = ['character', 'skillGroup', 'skill', 'encounter', 'vitals', 'creature'] as const;

/** Retracts the changes of one action, synced or not. A roll stays in the log, and only what it did is undone. */
export function undoAction(changes: readonly Change[]): Command {
  return (scene) => {
    const done = changes.filter(({ entity }) => entity !== ROLL_LOG);
    if (done.length === 0 && changes.length > 0) throw cannotUndo();
    const retractions = new Map(
      done.map((change) => [`${change.entity} ${change.audience}`, retractionOf(change)]),
    );
    return [...retractions.values(), ...done.flatMap((change) => turnBack(change, scene))];
  };
}

function cannotUndo(): Abandoned {
  return new Abandoned(fail('cannot-undo', 'That cannot be undone.'));
}

function retractionOf(change: Change): Draft {
  const { entity, audience, action, author } = change;
  const kind = UNDOABLE.find((each) => each === kindOf(change));
  if (!kind) throw cannotUndo();
  return { entity, audience, type: `${kind}.retracted`, payload: { action, author } };
}

/** The turn goes back only if the fight has not moved on since. */
function turnBack(change: Change, scene: Scene): Draft[] {
  const read = readChange(change);
  if (!read.ok || read.value.type !== 'encounter.turn-noted') return [];
  const { turn, before } = read.value.payload;
  const writer = new FightWriter(scene, existing(scene.state, 'encounter', change.entity));
  if (before && isSameTurn(turn, turnOf(writer.order))) writer.moveTo(before.turn, before.shown);
  return writer.drafts;
}
