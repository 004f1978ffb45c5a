import type { CampaignState } from '../../../changes/campaign-state.js';
import type { ChangeType, ParsedChange } from '../../../changes/change-type.js';
import { isSameTurn, turnOf } from '../../../turn-order/encounter.js';
import { fullTurnOrder } from '../model/full-turn-order.js';
import type { CampaignEncounter } from '../model/layers.js';
import { currentEncounter } from './current-encounter.js';

/** Tracks whether later actions prevent undoing an earlier one. Add actions not undone, newest first. */
export class LaterActions {
  private isEmpty = true;
  private readonly touched = new Set<string>();
  /** Combatants that later actions added, such as by hiding or revealing. Undo would miss that copy. */
  private readonly copied = new Set<string>();

  constructor(
    private readonly state: CampaignState,
    private readonly encounter: CampaignEncounter,
  ) {}

  add(parsedChanges: readonly ParsedChange[]): void {
    this.isEmpty = false;
    for (const id of combatantsIn(parsedChanges)) this.touched.add(id);
    for (const id of combatantsIn(parsedChanges, 'encounter.combatant-added')) this.copied.add(id);
  }

  preventUndoOf(parsedChanges: readonly ParsedChange[]): boolean {
    const has = (type: ChangeType): boolean => parsedChanges.some((each) => each.type === type);
    if (has('encounter.prepared') || has('encounter.opened')) return !this.isEmpty;
    if (has('encounter.ended')) return this.encounter.ended && currentEncounter(this.state) !== undefined;
    return (
      combatantsIn(parsedChanges, 'encounter.hiding-set').some((id) => this.touched.has(id)) ||
      combatantsIn(parsedChanges, 'encounter.combatant-added').some((id) => this.copied.has(id)) ||
      // A removal can still be undone after the turn that it passed on has changed again.
      (!has('encounter.combatant-removed') && this.hasMovedOn(parsedChanges))
    );
  }

  private hasMovedOn(parsedChanges: readonly ParsedChange[]): boolean {
    const note = parsedChanges.find((each) => each.type === 'encounter.turn-noted')?.payload;
    return note !== undefined && !isSameTurn(note.turn, turnOf(fullTurnOrder(this.encounter)));
  }
}

function combatantsIn(parsedChanges: readonly ParsedChange[], only?: ChangeType): string[] {
  return parsedChanges.flatMap(({ type, payload }) =>
    'combatant' in payload && (only ?? type) === type ? payload.combatant : [],
  );
}
