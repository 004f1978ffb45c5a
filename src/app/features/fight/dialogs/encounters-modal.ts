import { ChangeDetectionStrategy, Component } from '@angular/core';
import { Icon } from '../../../ui/icon.js';
import { Modal } from '../../../ui/modal.js';
import { EncounterList, preparation } from './encounter-list.js';
import { FightModal } from './fight-modal.js';

@Component({
  selector: 'ts-encounters-modal',
  imports: [EncounterList, Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal heading="Encounters" dismissal="any" (closed)="closed.emit()">
      <ts-encounter-list [fight]="fight()" (picked)="modal().close()" />
      <footer class="stack">
        <button class="button primary" type="button" (click)="goOnTo(preparation(fight()))">
          <ts-icon name="add" />Prepare an encounter
        </button>
      </footer>
    </ts-modal>
  `,
})
export class EncountersModal extends FightModal {
  protected readonly preparation = preparation;
}
