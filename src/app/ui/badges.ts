import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { Icon } from './icon.js';
import type { Badge } from './roll-words.js';

/** Each badge has an icon and a word, so that its meaning never depends on colour alone. */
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
