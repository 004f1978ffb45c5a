import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';

const MOST = 20;

/** The credits of the material that is on the screen, each once. */
@Component({
  selector: 'ts-credit-lines',
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @for (credit of distinct(); track credit) {
      <p class="muted">{{ credit }}</p>
    }
  `,
})
export class CreditLines {
  readonly credits = input.required<readonly (string | undefined)[]>();

  protected readonly distinct = computed(() => [...new Set(this.credits())].filter(Boolean).slice(0, MOST));
}
