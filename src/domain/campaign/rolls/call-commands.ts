import { ResultError, fail } from '../../result.js';
import { cleanName, entityId, existing, type Command } from '../../changes/command.js';
import type { Visibility } from '../workflows/log-roll.js';

/** Asks some characters for a roll of the skill with this name. A new call replaces the one before. */
export function callForRoll(subject: string, characters: readonly string[], visibility: Visibility): Command {
  return (context) => {
    const name = cleanName(subject);
    // The call is public, so it must not name a secret character.
    const called = characters.filter((id) => existing(context.state, 'character', id).audience === 'all');
    if (called.length === 0)
      throw new ResultError(fail('nobody-called', 'Choose who is to roll.', { field: 'characters' }));
    return [
      ...endCalls(context),
      {
        entity: entityId(context),
        audience: 'all',
        type: 'call.created',
        payload: { name, characters: called, visibility },
      },
    ];
  };
}

export const endCalls: Command = ({ state }) =>
  state
    .list('call')
    .filter(({ ended }) => !ended)
    .map(({ id }) => ({ entity: id, audience: 'all', type: 'call.edited', payload: { ended: true } }));
