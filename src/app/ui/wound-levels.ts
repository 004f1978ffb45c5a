import { ChangeDetectionStrategy, Component, computed, input, output } from '@angular/core';
import type { Counter } from '../../domain/rulesets/fight-rules.js';
import { countOf, type Vitals, type VitalsChange } from '../../domain/vitals.js';

@Component({
  selector: 'ts-wound-levels',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'group', '[attr.aria-label]': 'counter().name' },
  template: `
    @for (level of levels(); track level) {
      <button
        class="button small"
        type="button"
        [class.chosen]="present() === $index"
        [attr.aria-pressed]="present() === $index"
        (click)="chosen.emit({ op: 'count', counter: counter().key, amount: $index })"
      >
        {{ level }}
      </button>
    }
  `,
})
export class WoundLevels {
  readonly counter = input.required<Counter>();
  readonly vitals = input.required<Vitals | undefined>();
  readonly chosen = output<VitalsChange>();

  protected readonly levels = computed(() => ['Unhurt', ...(this.counter().levels ?? [])]);
  protected readonly present = computed(() => {
    const vitals = this.vitals();
    return vitals && countOf(vitals, this.counter().key);
  });
}
