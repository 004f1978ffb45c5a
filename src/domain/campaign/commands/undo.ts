import { activeCombatant } from '../../encounter/encounter.js';
import { Abandoned, fail } from '../../result.js';
import type { CampaignState } from '../campaign-state.js';
import { kindOf, type Change } from '../change.js';
import type { Command, Draft } from '../command.js';

const UNDOABLE = ['character', 'skillGroup', 'skill', 'encounter'] as const;

/** Retracts the changes of one action, synced or not. `before` is the state in which it was made. */
export function undoAction(changes: readonly Change[], before: CampaignState): Command {
  return ({ state }) => {
    const retractions = new Map(
      changes.map((change) => [`${change.entity} ${change.audience}`, retractionOf(change)]),
    );
    const moves = changes.filter(({ type }) => type === 'encounter.turn-moved');
    return [...retractions.values(), ...moves.flatMap((move) => turnBack(move, before, state))];
  };
}

function retractionOf(change: Change): Draft {
  const { entity, audience, action, author } = change;
  const kind = UNDOABLE.find((each) => each === kindOf(change));
  if (!kind) throw new Abandoned(fail('cannot-undo', 'That cannot be undone.'));
  return { entity, audience, type: `${kind}.retracted`, payload: { action, author } };
}

/** The turn goes back only if the fight has not moved on since. */
function turnBack({ entity, audience }: Change, before: CampaignState, state: CampaignState): Draft[] {
  const then = before.get('encounter', entity);
  const active = then && activeCombatant(then.order);
  if (!active || state.get('encounter', entity)?.step !== then.step + 1) return [];
  const payload = { combatant: active.id, round: then.order.roundNumber, step: then.step + 2 };
  return [{ entity, audience, type: 'encounter.turn-moved', payload }];
}
