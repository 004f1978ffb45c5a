import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';

/** A name on one line. Truncation keeps a trailing number, since the number tells monsters apart. */
@Component({
  selector: 'ts-numbered-name',
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `<span class="one-line">{{ parts()[0] }}</span
    ><span class="number">{{ parts()[1] }}</span>`,
})
export class NumberedName {
  readonly label = input.required<string>();

  protected readonly parts = computed(() => this.label().split(/(?= \d{1,3}$)/));
}
