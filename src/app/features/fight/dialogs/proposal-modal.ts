import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import { fail } from '../../../../domain/result.js';
import type { Harm } from '../../../../domain/rulesets/attack-rules.js';
import type { VitalsChange } from '../../../../domain/vitals.js';
import { AmountPad } from '../../../ui/amount-pad.js';
import { Modal } from '../../../ui/modal.js';
import { readSum } from '../../../ui/whole-number.js';
import { WoundLevels } from '../../../ui/wound-levels.js';
import { proposalText } from '../proposals/proposal-line.js';
import { FightModal } from './fight-modal.js';

/** Changes a proposal by its switches, or deals another amount in its place. */
@Component({
  selector: 'ts-proposal-modal',
  imports: [AmountPad, Modal, WoundLevels],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal class="split" dismissal="any" [heading]="target()?.label ?? 'Settled'" (closed)="closed.emit()">
      <div class="stack">
        @if (proposal(); as each) {
          <p role="status">
            <b>{{ proposalText(each) }}</b>
          </p>
          @for (option of each.switches; track option.key) {
            <label class="choice">
              <input
                type="checkbox"
                [checked]="option.on"
                (change)="text.set(''); fight().proposals.toggle(each, option)"
              />
              <span>{{ option.label }}</span>
            </label>
          }
          @if (fight().woundLevels(); as wounds) {
            <ts-wound-levels [counter]="wounds" [vitals]="undefined" (chosen)="wound($event)" />
          }
        } @else {
          <p class="muted">That attack has been applied or dismissed.</p>
        }
      </div>
      <footer>
        <ts-amount-pad
          [operations]="operations"
          [placeholder]="placeholder()"
          [problem]="submission.problem()"
          [(text)]="text"
          (applied)="apply()"
        />
      </footer>
    </ts-modal>
  `,
})
export class ProposalModal extends FightModal {
  readonly key = input.required<string>();

  protected readonly proposalText = proposalText;
  protected readonly operations = [{ key: 'apply', label: 'Apply' }] as const;
  protected readonly text = signal('');
  protected readonly proposal = computed(() =>
    this.fight()
      .proposals.open()
      .find(({ key }) => key === this.key()),
  );
  protected readonly target = computed(() => this.fight().combatant(this.proposal()?.target.id));
  protected readonly placeholder = computed(() => {
    const damage = this.proposal()?.harm?.damage;
    return damage === undefined ? 'Damage' : `${damage}, or another amount`;
  });

  protected wound(change: VitalsChange): Promise<void> {
    return this.applyAs({ wound: 'amount' in change ? change.amount : 0 });
  }

  protected apply(): Promise<void> {
    const { harm, state } = this.proposal() ?? {};
    if (this.text().trim() !== '')
      return this.applyAs({ damage: readSum(this.text()), isCritical: harm?.isCritical });
    if (state === 'ready' || state === 'miss') return this.applyAs(harm);
    return this.submission.run(() => fail('invalid-number', 'Enter the damage.', { field: 'amount' }));
  }

  private applyAs(harm: Harm | undefined): Promise<void> {
    const proposal = this.proposal();
    return this.submission.run(
      () => this.fight().proposals.apply(proposal ? [{ ...proposal, harm }] : []),
      () => this.modal().close(),
    );
  }
}
