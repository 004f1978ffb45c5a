import type { Actor } from '../changes/audience.js';
import { CampaignState, viewKey } from '../changes/campaign-state.js';
import { kindOf, ROLL_LOG, type Change } from '../changes/change.js';
import type { Kind, View } from '../changes/entity.js';
import { admit } from './admit.js';
import { concernsMembership } from './change-traits.js';
import { foldNext } from './fold.js';

/** A file lists changes in the order in which they arrived, so few come before what they build on. */
const PASSES = 5;

/**
 * Judges the changes of a backup before they are merged into a campaign that this device already has. A file
 * can be edited, so it has only the rights that its owner has in the campaign, and no say in membership.
 */
export class FileAdmission {
  private readonly views: Map<string, View>;
  private readonly state: CampaignState;
  private readonly actor: Actor;

  constructor(state: CampaignState, restorer: Actor, fileOwner: string) {
    this.views = state.copyOfViews();
    this.state = new CampaignState(state.id, this.views);
    const owner = state.get('member', fileOwner);
    // A player's device never passes on what others wrote, so the server's judgement is enough for it.
    const isTrusted = restorer.role !== 'gm' || (owner?.role === 'gm' && !owner.removed);
    this.actor = { id: fileOwner, role: isTrusted ? 'gm' : 'player' };
  }

  /** Returns the admitted ones, which then count for those that are judged later. */
  admitAll(changes: readonly Change[]): Set<Change> {
    const admitted = new Set<Change>();
    let waiting = changes.filter((change) => !concernsMembership(change));
    for (let pass = 0; pass < PASSES; pass++) {
      waiting = waiting.filter((change) => {
        const { status } = admit(change, this.actor, this.state);
        if (status === 'admitted') this.add(change, admitted);
        return status === 'later';
      });
    }
    return admitted;
  }

  private add(change: Change, admitted: Set<Change>): void {
    admitted.add(change);
    if (change.entity === ROLL_LOG) return;
    const [kind, id] = [kindOf(change) as Kind, change.entity];
    this.views.set(
      viewKey(kind, id),
      foldNext(this.state.view(kind, id) ?? { kind, id, stamps: {} }, change),
    );
  }
}
