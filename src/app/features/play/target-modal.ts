import { ChangeDetectionStrategy, Component, computed, linkedSignal, untracked } from '@angular/core';
import { currentEncounter } from '../../../domain/campaign/encounter/queries/current-encounter.js';
import { possibleTargets } from '../../../domain/campaign/encounter/queries/target-chips.js';
import { turnOrderOf } from '../../../domain/campaign/encounter/queries/turn-order.js';
import { MAX_TARGETS } from '../../../domain/campaign/rolls/roll-kind.js';
import { Modal } from '../../ui/modal.js';
import { TargetPicker, type Share } from '../../ui/target-picker.js';
import { PlayModal } from './play-modal.js';

/** Chooses whom a character's attacks and spells are aimed at. */
@Component({
  selector: 'ts-target-modal',
  imports: [Modal, TargetPicker],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal class="split" heading="Target" dismissal="any" (closed)="closed.emit()">
      <ts-target-picker
        [startsOpen]="true"
        [targets]="targets()"
        [chosen]="chosen()"
        (chosenChange)="choose($event)"
      />
      <footer class="stack">
        <label class="choice">
          <input
            #box
            type="checkbox"
            [checked]="isSeveral()"
            (change)="isSeveral.set(box.checked); aimAt([])"
          />
          <span>Several<small>For a spell or blast that catches more than one.</small></span>
        </label>
        <div class="pair">
          <button class="button" type="button" (click)="aimAt([]); modal().close()">No target</button>
          <button class="button primary" type="button" (click)="modal().close()">Done</button>
        </div>
      </footer>
    </ts-modal>
  `,
})
export class TargetModal extends PlayModal {
  protected readonly targets = computed(() => {
    const { session, id } = this.play();
    const encounter = currentEncounter(session.state());
    const all = encounter ? turnOrderOf(session.state(), encounter, session.me()).combatants : [];
    return possibleTargets(all, all.find((each) => each.id === id) ?? {});
  });
  protected readonly chosen = computed((): ReadonlyMap<string, Share> => {
    const { targets } = this.play().aiming();
    return new Map(this.targets().flatMap(({ id }) => (targets.includes(id) ? [[id, 'whole']] : [])));
  });
  protected readonly isSeveral = linkedSignal(() => untracked(this.chosen).size > 1);

  protected choose(chosen: ReadonlyMap<string, Share>): void {
    const ids = [...chosen.keys()];
    if (this.isSeveral()) return this.aimAt(ids.slice(0, MAX_TARGETS));
    // A tap on the one who is already the target keeps it.
    if (ids.length > 0) this.aimAt(ids.slice(-1));
    this.modal().close();
  }

  protected aimAt(targets: readonly string[]): void {
    this.play().session.roller.aim(this.play().id, { targets });
  }
}
