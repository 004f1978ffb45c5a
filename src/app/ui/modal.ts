import {
  afterNextRender,
  ChangeDetectionStrategy,
  Component,
  input,
  output,
  viewChild,
  type ElementRef,
} from '@angular/core';
import { Icon } from './icon.js';
import { ignoreSecondTap } from './second-tap.js';

/**
 * A modal panel that rises under the thumb. It is open for as long as it exists. A `footer` stays in view,
 * and with the class `split` a tall one stands beside the rest on a phone that is held sideways.
 */
@Component({
  selector: 'ts-modal',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '(pointerdown)': 'press($event)', '(click)': 'tap($event)' },
  template: `
    <dialog #dialog [attr.aria-label]="heading()" (close)="closed.emit()">
      <header class="row">
        <h2 class="grow">{{ heading() }}</h2>
        <button class="button quiet square" type="button" aria-label="Close" (click)="close()">
          <ts-icon name="close" />
        </button>
      </header>
      <div class="content"><ng-content /></div>
      <ng-content select="footer" />
    </dialog>
  `,
})
export class Modal {
  readonly heading = input.required<string>();
  /** `any` lets a tap outside close it, which suits a modal with nothing typed in it. */
  readonly dismissal = input<'any' | 'closerequest'>('closerequest');
  readonly closed = output();

  private readonly dialog = viewChild.required<ElementRef<HTMLDialogElement>>('dialog');
  private wasPressedOutside = false;

  constructor() {
    afterNextRender(() => {
      const dialog = this.dialog().nativeElement;
      dialog.showModal();
      dialog.querySelector<HTMLElement>('[data-first-focus]')?.focus();
    });
  }

  /** Closing the dialog itself, before it is destroyed, returns the focus to where it was. */
  close(): void {
    ignoreSecondTap();
    this.dialog().nativeElement.close();
  }

  protected press(event: MouseEvent): void {
    this.wasPressedOutside = this.isOutside(event);
  }

  /** The dialog's own `closedby` does this only in newer browsers. A drag that began inside is not a tap. */
  protected tap(event: MouseEvent): void {
    if (this.dismissal() === 'any' && this.wasPressedOutside && this.isOutside(event)) this.close();
  }

  /** An event on the backdrop has the dialog as its target, as one on the dialog's padding does. */
  private isOutside({ target, clientX: x, clientY: y }: MouseEvent): boolean {
    const dialog = this.dialog().nativeElement;
    if (target !== dialog) return false;
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return x < left || x > right || y < top || y > bottom;
  }
}
