import { ChangeDetectionStrategy, Component, computed, input, linkedSignal, signal } from '@angular/core';
import type { Proposal } from '../../../../domain/campaign/encounter/queries/proposals.js';
import type { CombatantView } from '../../../../domain/campaign/encounter/queries/turn-order.js';
import { applyCritical } from '../../../../domain/campaign/workflows/settle-proposals.js';
import type { CriticalField } from '../../../../domain/rulesets/attack-rules.js';
import { MAX_HIT_POINTS } from '../../../../domain/vitals.js';
import { ERASE, Keypad } from '../../../ui/keypad.js';
import { Modal } from '../../../ui/modal.js';
import { proposalText } from '../proposals/proposal-line.js';
import { FightModal } from './fight-modal.js';

/** Takes all the numbers of one result from the group's own tables, and deals them as one action. */
@Component({
  selector: 'ts-critical-modal',
  imports: [Keypad, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '(keydown)': 'press($event.key === "Backspace" ? erase : $event.key)' },
  template: `
    @let problem = submission.problem();
    <ts-modal class="split" [heading]="'Critical on ' + combatant().label" (closed)="closed.emit()">
      <div class="stack">
        @if (proposal(); as each) {
          <p>{{ proposalText(each) }}</p>
        }
        <div class="numbers" role="group" aria-label="Results">
          @for (field of fields(); track field.label) {
            <button
              class="button stacked"
              type="button"
              [class.chosen]="field === active()"
              [attr.aria-pressed]="field === active()"
              (click)="choose(field)"
            >
              {{ field.label }}&ngsp;<b>{{ numbers()[field.label] ?? 0 }}</b>
            </button>
          }
        </div>
      </div>
      <footer class="stack">
        <p class="error" role="alert">
          {{ problem?.field ? problem?.field + ':' : '' }} {{ problem?.message }}
        </p>
        <ts-keypad (pressed)="press($event)"
          ><button class="button primary" type="button" (click)="apply()">Apply</button></ts-keypad
        >
      </footer>
    </ts-modal>
  `,
})
export class CriticalModal extends FightModal {
  readonly combatant = input.required<CombatantView>();
  readonly proposal = input<Proposal>();

  protected readonly proposalText = proposalText;
  protected readonly erase = ERASE;
  protected readonly fields = computed(() => this.fight().rules().attacks.criticalForm ?? []);
  protected readonly active = linkedSignal(() => this.fields()[0]);
  protected readonly numbers = signal<Readonly<Record<string, number>>>({});
  /** The first key after choosing a field replaces its number. */
  private isFresh = true;

  protected choose(field: CriticalField): void {
    this.active.set(field);
    this.isFresh = true;
    const { label, startsAs } = field;
    if (startsAs)
      this.numbers.update((numbers) => ({ [label]: Math.max(1, numbers[startsAs] ?? 0), ...numbers }));
  }

  /** Signs are ignored, since a table prints a penalty with a minus and hits with a plus. */
  protected press(key: string): void {
    const label = this.active()?.label;
    if (!label || !(key === ERASE || /^\d$/.test(key))) return;
    const before = this.numbers()[label] ?? 0;
    const after =
      key === ERASE
        ? Math.floor(before / 10)
        : Math.min((this.isFresh ? 0 : before) * 10 + Number(key), MAX_HIT_POINTS);
    this.numbers.update((numbers) => ({ ...numbers, [label]: after }));
    this.isFresh = false;
  }

  protected apply(): Promise<void> {
    return this.finish(
      applyCritical(this.fight().id(), this.combatant().id, this.numbers(), this.proposal()),
    );
  }
}
