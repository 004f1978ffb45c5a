import { ChangeDetectionStrategy, Component, computed, input, output } from '@angular/core';
import type { Counter } from '../../../../domain/rulesets/fight-rules.js';
import { countOf, NO_VITALS, type Vitals } from '../../../../domain/vitals.js';

/** A stepper for one of a combatant's counters. It emits each step, to be stored at once. */
@Component({
  selector: 'ts-counter-field',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'row' },
  template: `
    @let each = counter();
    <p class="grow" role="status">
      <b>{{ each.name }}:</b>&ngsp;{{ value() === 0 ? 'none' : (each.levels?.[value() - 1] ?? value()) }}
    </p>
    <button
      class="button square"
      type="button"
      [attr.aria-label]="each.name + ': 1 less'"
      [disabled]="value() === 0"
      (click)="stepped.emit(-1)"
    >
      −1
    </button>
    <button
      class="button square"
      type="button"
      [attr.aria-label]="each.name + ': 1 more'"
      [disabled]="value() >= each.max"
      (click)="stepped.emit(1)"
    >
      +1
    </button>
  `,
})
export class CounterField {
  readonly counter = input.required<Counter>();
  readonly vitals = input.required<Vitals | undefined>();
  readonly stepped = output<number>();

  protected readonly value = computed(() => countOf(this.vitals() ?? NO_VITALS, this.counter().key));
}
