import type { CampaignState } from '../../changes/campaign-state.js';
import { isStruck, type LoggedRoll } from './logged-roll.js';

/**
 * Groups each roll with those that it follows, for showing as one entry. Takes and returns rolls newest first,
 * and each group is oldest first. Only a roll's own author can follow it, so nobody can hide another's roll.
 * A follow-up that alone is struck out is an entry of its own.
 */
export function linkedRolls<Roll extends LoggedRoll>(state: CampaignState, rolls: readonly Roll[]): Roll[][] {
  const groups: Roll[][] = [];
  const byLast = new Map<string, Roll[]>();
  for (const roll of rolls.toReversed()) {
    const followed = roll.record.followUp?.roll ?? '';
    const open = byLast.get(followed);
    const group =
      open?.[0] && isSameRoller(open[0], roll) && isStruck(state, open[0]) === isStruck(state, roll)
        ? open
        : [];
    if (group === open) byLast.delete(followed);
    else groups.push(group);
    group.push(roll);
    byLast.set(roll.id, group);
  }
  return groups.reverse();
}

function isSameRoller(a: LoggedRoll, b: LoggedRoll): boolean {
  return (
    a.author === b.author && a.audience === b.audience && a.record.character?.id === b.record.character?.id
  );
}
