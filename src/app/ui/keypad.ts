import { ChangeDetectionStrategy, Component, output } from '@angular/core';
import { Icon } from './icon.js';

export const ERASE = 'erase';

/** An on-screen keypad of digits, signs and a delete key. Projected content fills the last two cells. */
@Component({
  selector: 'ts-keypad',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @for (digit of digits; track digit) {
      <button class="button" type="button" data-repeatable (click)="pressed.emit(digit)">{{ digit }}</button>
    }
    <button class="button" type="button" aria-label="Minus" (click)="pressed.emit('-')">−</button>
    <button class="button" type="button" aria-label="Plus" (click)="pressed.emit('+')">+</button>
    <button class="button" type="button" aria-label="Erase" data-repeatable (click)="pressed.emit(erase)">
      <ts-icon name="erase" />
    </button>
    <div class="wide"><ng-content /></div>
  `,
})
export class Keypad {
  readonly pressed = output<string>();

  protected readonly digits = ['1', '2', '3', '4', '5', '6', '7', '8', '9', '0'];
  protected readonly erase = ERASE;
}
