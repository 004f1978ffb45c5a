import { ChangeDetectionStrategy, Component, input, output } from '@angular/core';
import { Icon } from './icon.js';

interface ListedEffect {
  readonly id: string;
  readonly name: string;
  readonly until?: string;
}

/** The effects on one creature, each with how long it lasts and a button that emits its id to remove it. */
@Component({
  selector: 'ts-effect-list',
  changeDetection: ChangeDetectionStrategy.OnPush,
  imports: [Icon],
  template: `
    <ul [attr.aria-label]="label()">
      @for (effect of effects(); track effect.id) {
        <li class="row">
          <p class="grow">
            <b>{{ effect.name }}</b> <span class="muted small">&ngsp;{{ effect.until }}</span>
          </p>
          <button
            class="button quiet square"
            type="button"
            [attr.aria-label]="'Remove ' + effect.name"
            (click)="removed.emit(effect.id)"
          >
            <ts-icon name="close" />
          </button>
        </li>
      }
    </ul>
  `,
})
export class EffectList {
  readonly label = input.required<string>();
  readonly effects = input.required<readonly ListedEffect[]>();
  readonly removed = output<string>();
}
