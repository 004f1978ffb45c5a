import type { Actor } from '../changes/audience.js';
import { CampaignState, viewKey } from '../changes/campaign-state.js';
import { kindOf, ROLL_LOG, type Change } from '../changes/change.js';
import type { Kind, View } from '../changes/entity.js';
import { admit } from './admit.js';
import { concernsMembership } from './change-traits.js';
import { foldNext } from './fold.js';

/** A backup lists changes in arrival order, so few precede their dependencies and a few passes suffice. */
const PASSES = 5;

/**
 * Checks a backup's changes before they are merged into a campaign that this device already has. A file can
 * be edited, so it gets only its owner's rights in the campaign, and cannot change membership.
 */
export class FileAdmission {
  private readonly views: Map<string, View>;
  private readonly state: CampaignState;
  private readonly actor: Actor;

  constructor(state: CampaignState, restorer: Actor, fileOwner: string) {
    this.views = state.copyOfViews();
    this.state = new CampaignState(state.id, this.views);
    const owner = state.get('member', fileOwner);
    // A player's device never pushes others' changes, so a player's restore can rely on the server's checks.
    const isTrusted = restorer.role !== 'gm' || (owner?.role === 'gm' && !owner.removed);
    this.actor = { id: fileOwner, role: isTrusted ? 'gm' : 'player' };
  }

  /** Returns the admitted changes. Each is folded in at once, so that later changes can depend on it. */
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
