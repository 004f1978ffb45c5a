import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { detailsOf, type CampaignEncounter } from '../../../../domain/campaign/encounter/model/layers.js';
import type { CombatantView } from '../../../../domain/campaign/encounter/queries/turn-order.js';
import { Modal } from '../../../ui/modal.js';
import { ProposalLine } from '../proposals/proposal-line.js';
import { ProposalSummary } from '../proposals/proposal-summary.js';
import { CombatantButtons } from '../stat-block/combatant-buttons.js';
import { StatBlockPanel } from '../stat-block/stat-block.js';
import { FightModal } from './fight-modal.js';

/** A combatant's stat block as a sheet. The sheet covers the order, so it shows the combatant's own proposals. */
@Component({
  selector: 'ts-combatant-modal',
  imports: [CombatantButtons, Modal, ProposalLine, ProposalSummary, StatBlockPanel],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal
      class="split flush"
      dismissal="any"
      [class.tall]="isTall()"
      [heading]="combatant().label"
      (closed)="closed.emit()"
    >
      <ts-stat-block [fight]="fight()" [combatant]="combatant()" />
      <footer>
        @if (proposals().length > 1 && fight().proposals.decided().length > 1) {
          <ts-proposal-summary [fight]="fight()" />
        } @else if (proposals()[0]; as newest) {
          <p class="eyebrow">{{ fight().combatant(newest.target.id)?.label }}</p>
          <ts-proposal-line [fight]="fight()" [proposal]="newest" />
        }
        <ts-combatant-buttons [fight]="fight()" [combatant]="combatant()" (used)="modal().close()" />
      </footer>
    </ts-modal>
  `,
})
export class CombatantModal extends FightModal {
  readonly combatant = input.required<CombatantView>();

  /** A sheet that grew with each result would move its actions under the thumb. */
  protected readonly isTall = computed(() => this.fight().isGm());

  /** Those of the combatant and of the others of its creature, the newest first. */
  protected readonly proposals = computed(() => {
    const encounter = this.fight().encounter() as CampaignEncounter;
    const kindOf = (id: string): string => detailsOf(encounter, id).creature ?? id;
    return this.fight()
      .proposals.open()
      .filter(({ roll }) => kindOf(roll.record.character?.id ?? '') === kindOf(this.combatant().id))
      .reverse();
  });
}
