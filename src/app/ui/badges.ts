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
  styles: `
    :host {
      display: flex;
      flex-wrap: wrap;
      gap: 2px 8px;
      min-width: 0;
      font-size: 0.8rem;
      font-weight: 600;
      line-height: 1.15;
    }
    span {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      gap: 0 3px;
    }
  `,
})
export class Badges {
  readonly badges = input.required<readonly Badge[]>();
}
