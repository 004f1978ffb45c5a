import type { Command } from '../../changes/command.js';
import type { Entities } from '../../changes/entity.js';
import { fail, ResultError } from '../../result.js';
import { planEncounter } from '../encounter/commands/encounter.js';
import { deletedItems, type DeletableKind } from './deleted.js';

export function restoreDeleted(kind: DeletableKind, id: string): Command {
  return (context) => {
    if (!deletedItems(context.state, context.actor).some((item) => item.kind === kind && item.id === id))
      throw new ResultError(fail('not-found', 'That is no longer among the deleted items.'));
    if (kind === 'encounter') return planEncounter(id, { discarded: false })(context);
    const { audience } = context.state.view(kind, id)?.value as Entities[typeof kind];
    return [{ entity: id, audience, type: `${kind}.edited`, payload: { deleted: false } }];
  };
}
