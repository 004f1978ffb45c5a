import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import { sheetOf } from '../../../domain/campaign/sheet/sheet-queries.js';
import type { Skill } from '../../../domain/campaign/sheet/skill-kind.js';
import { rollKindOf } from '../../../domain/campaign/sheet/skill-roll-kind.js';
import { affectCharacter } from '../../../domain/campaign/workflows/own-state.js';
import type { VitalsChange } from '../../../domain/vitals.js';
import { CounterField } from '../../ui/counter-field.js';
import { Modal } from '../../ui/modal.js';
import { PlayModal } from './play-modal.js';

/** One counter that its owner chooses, such as a parry, beside the defence that it gives. */
@Component({
  selector: 'ts-counter-modal',
  imports: [CounterField, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let status = play().status();
    <ts-modal dismissal="any" [heading]="counter()?.name ?? ''" (closed)="closed.emit()">
      <div class="stack">
        <p class="muted">Moves points from attacks to defence, until you change it.</p>
        <p class="muted small">
          It is taken from {{ attacks() || 'no skill yet' }}. To add a skill, edit it and make its kind
          Attack.
        </p>
        <p data-testid="defence">
          <b>{{ play().ruleset().fight.defenceName }}:</b>&ngsp;{{ status.defence || 'not set' }}
        </p>
        @if (counter(); as each) {
          <ts-counter-field [counter]="each" [vitals]="status.vitals" (stepped)="step($event)" />
        }
        <p class="error" role="alert">{{ submission.problem()?.message }}</p>
      </div>
      <footer class="row">
        <button class="button" type="button" (click)="clear()">None</button>
        <button class="button primary grow" type="button" (click)="modal().close()">Done</button>
      </footer>
    </ts-modal>
  `,
})
export class CounterModal extends PlayModal {
  readonly key = input.required<string>();

  protected readonly counter = computed(() =>
    this.play()
      .ruleset()
      .fight.counters.find(({ key }) => key === this.key()),
  );

  protected readonly attacks = computed(() => {
    const state = this.play().session.state();
    const skills = sheetOf(state, this.play().id).flatMap((section) => section.skills);
    const isAttack = (skill: Skill): boolean =>
      rollKindOf(state, skill, { ...skill.formula, ruleset: this.play().ruleset().id }) === 'attack';
    return skills
      .filter(isAttack)
      .map(({ name }) => name)
      .join(', ');
  });

  protected step(change: VitalsChange): Promise<void> {
    return this.run(affectCharacter(this.play().id, change));
  }

  protected clear(): Promise<void> {
    return this.finish(affectCharacter(this.play().id, { op: 'count', counter: this.key(), amount: 0 }));
  }
}
