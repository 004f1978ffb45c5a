import { concernsMembership } from '../../domain/campaign/change-traits.js';
import { strikeIdOf } from '../../domain/campaign/rolls/strike-kind.js';
import type { Payload } from '../../domain/changes/change-type.js';
import { kindOf, ROLL_LOG, sealChange, type Change } from '../../domain/changes/change.js';

/**
 * Returns a function that rewrites changes for a new campaign id, dropping devices, invites, tokens and
 * moves. Pass the rolls first: a strike refers to its roll by id, and rekeying changes that id.
 */
export function campaignRekeyer(campaign: string): (change: Change) => Change[] {
  const rollIds = new Map<string, string>();
  return ({ id, ...change }) => {
    if (concernsMembership({ id, ...change }) && kindOf(change) !== 'member') return [];
    const content = { ...change, campaign, ...(change.entity === change.campaign && { entity: campaign }) };
    if (change.type === 'strike.set') {
      const strike = change.payload as Payload<'strike.set'>;
      const roll = rollIds.get(strike.roll) ?? strike.roll;
      const entity = strikeIdOf({ id: roll, author: strike.roller, audience: change.audience });
      return [sealChange({ ...content, entity, payload: { ...strike, roll } })];
    }
    const sealed = sealChange(content);
    if (change.entity === ROLL_LOG) rollIds.set(id, sealed.id);
    return [sealed];
  };
}
