import { ChangeDetectionStrategy, Component } from '@angular/core';
import { Icon } from '../../ui/icon.js';
import { Sheet } from '../../ui/sheet.js';
import { EncounterList, preparation } from './encounter-list.js';
import { FightSheet } from './fight-sheet.js';

@Component({
  selector: 'ts-encounters-sheet',
  imports: [EncounterList, Icon, Sheet],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-sheet heading="Encounters" dismissal="any" (closed)="closed.emit()">
      <ts-encounter-list [fight]="fight()" (picked)="sheet().close()" />
      <footer class="stack">
        <button class="button primary" type="button" (click)="goOnTo(preparation(fight()))">
          <ts-icon name="add" />Prepare an encounter
        </button>
      </footer>
    </ts-sheet>
  `,
})
export class EncountersSheet extends FightSheet {
  protected readonly preparation = preparation;
}
