import { isSameTurn, turnOf } from '../../../turn-order/encounter.js';
import type { CampaignState } from '../../../changes/campaign-state.js';
import type { CampaignEncounter } from '../../../changes/entity.js';
import type { ChangeType, Statement } from '../../payloads.js';
import { currentEncounter } from '../../sheet/queries.js';
import { wholeOrder } from '../model/whole-order.js';

/** Says whether an action can still be undone. Give it those that stand, newest first. */
export class LaterActions {
  private isEmpty = true;
  private readonly touched = new Set<string>();
  /** Those who have been written into the other layer, where a retraction does not reach. */
  private readonly copied = new Set<string>();

  constructor(
    private readonly state: CampaignState,
    private readonly encounter: CampaignEncounter,
  ) {}

  add(statements: readonly Statement[]): void {
    this.isEmpty = false;
    for (const id of combatantsIn(statements)) this.touched.add(id);
    for (const id of combatantsIn(statements, 'encounter.combatant-added')) this.copied.add(id);
  }

  restOn(statements: readonly Statement[]): boolean {
    const has = (type: ChangeType): boolean => statements.some((each) => each.type === type);
    if (has('encounter.prepared') || has('encounter.opened')) return !this.isEmpty;
    if (has('encounter.ended')) return this.encounter.ended && currentEncounter(this.state) !== undefined;
    return (
      combatantsIn(statements, 'encounter.hiding-set').some((id) => this.touched.has(id)) ||
      combatantsIn(statements, 'encounter.combatant-added').some((id) => this.copied.has(id)) ||
      // A removal that passed the turn can be undone without it.
      (!has('encounter.combatant-removed') && this.hasMovedOn(statements))
    );
  }

  private hasMovedOn(statements: readonly Statement[]): boolean {
    const note = statements.find((each) => each.type === 'encounter.turn-noted')?.payload;
    return note !== undefined && !isSameTurn(note.turn, turnOf(wholeOrder(this.encounter)));
  }
}

function combatantsIn(statements: readonly Statement[], only?: ChangeType): string[] {
  return statements.flatMap(({ type, payload }) =>
    'combatant' in payload && (only ?? type) === type ? payload.combatant : [],
  );
}
