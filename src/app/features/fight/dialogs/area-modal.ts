import { ChangeDetectionStrategy, Component, computed, input, output, signal } from '@angular/core';
import { possibleTargets } from '../../../../domain/campaign/encounter/queries/target-chips.js';
import type { CombatantView } from '../../../../domain/campaign/encounter/queries/turn-order.js';
import { MAX_TARGETS } from '../../../../domain/campaign/rolls/roll-kind.js';
import { Icon } from '../../../ui/icon.js';
import { Modal } from '../../../ui/modal.js';
import { TargetPicker, type Share } from '../../../ui/target-picker.js';
import { FightModal } from './fight-modal.js';

/** Asks who is caught by an action that forces a save. */
@Component({
  selector: 'ts-area-modal',
  imports: [Icon, Modal, TargetPicker],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal class="split" [heading]="name()" (closed)="closed.emit()">
      <ts-target-picker [startsOpen]="true" [targets]="targets()" [(chosen)]="caught" />
      <footer class="stack">
        <p class="error" role="alert">
          {{ caught().size > most ? 'A roll can have at most ' + most + ' targets.' : '' }}
        </p>
        <div class="pair">
          <button class="button" type="button" (click)="chooseEnemies()">
            <ts-icon name="people" />All its foes
          </button>
          <button class="button primary" type="button" [disabled]="caught().size > most" (click)="roll()">
            {{ caught().size > 0 ? 'Roll against ' + caught().size : 'Roll' }}
          </button>
        </div>
      </footer>
    </ts-modal>
  `,
})
export class AreaModal extends FightModal {
  readonly attacker = input.required<CombatantView>();
  readonly name = input.required<string>();
  readonly chosen = output<readonly string[]>();

  protected readonly most = MAX_TARGETS;
  protected readonly caught = signal<ReadonlyMap<string, Share>>(new Map());
  protected readonly targets = computed(() =>
    possibleTargets(this.fight().combatants(), this.attacker()).filter(({ id }) => id !== this.attacker().id),
  );

  protected chooseEnemies(): void {
    const enemies = this.targets().filter(({ characterId }) => !characterId !== !this.attacker().characterId);
    this.caught.set(new Map(enemies.map(({ id }) => [id, 'whole'])));
  }

  protected roll(): void {
    this.chosen.emit([...this.caught().keys()]);
    this.modal().close();
  }
}
