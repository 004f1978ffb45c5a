import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { Icon } from './icon.js';
import type { Badge } from './roll-words.js';

/** Each is a shape and a word, so that colour never works alone. */
@Component({
  selector: 'ts-badges',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `@for (badge of badges(); track badge.word) {
    <span [class]="badge.tone"><ts-icon [name]="badge.icon" />{{ badge.word }}</span>
  }`,
})
export class Badges {
  readonly badges = input.required<readonly Badge[]>();
}
