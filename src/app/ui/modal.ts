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

/**
 * A modal bottom sheet that is open for as long as the component exists. A `footer` stays in view. With the
 * class `split`, the footer stands beside the content on a phone in landscape.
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
  /** `any` lets a tap outside close the modal, which suits a modal with no input to lose. */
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

  /** Closing the native dialog before it is destroyed returns the focus to where it was. */
  close(): void {
    this.dialog().nativeElement.close();
  }

  protected press(event: MouseEvent): void {
    this.wasPressedOutside = this.isOutside(event);
  }

  /** Closes on a tap outside, since `closedby` needs a newer browser. A drag that began inside is ignored. */
  protected tap(event: MouseEvent): void {
    if (this.dismissal() === 'any' && this.wasPressedOutside && this.isOutside(event)) this.close();
  }

  /** Compares coordinates, because events on the backdrop and on the padding both target the dialog. */
  private isOutside({ target, clientX: x, clientY: y }: MouseEvent): boolean {
    const dialog = this.dialog().nativeElement;
    if (target !== dialog) return false;
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return x < left || x > right || y < top || y > bottom;
  }
}
