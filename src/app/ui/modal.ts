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
  template: `
    <dialog #dialog [attr.aria-label]="heading()" [attr.closedby]="dismissal()" (close)="closed.emit()">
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
  styles: `
    :host {
      display: contents;
    }
    dialog {
      width: 100%;
      max-width: 30rem;
      max-height: 94dvh;
      margin: auto auto 0;
      padding: 0 0 max(12px, env(safe-area-inset-bottom));
      border: 1px solid var(--rule);
      border-radius: 22px 22px 0 0;
      background: var(--surface);
      color: inherit;
      box-shadow: var(--shadow);
      animation: rise 180ms ease-out;
    }
    dialog[open] {
      display: flex;
      flex-direction: column;
    }
    dialog::backdrop {
      background: rgb(10 7 3 / 62%);
    }
    header {
      padding: 8px 8px 0 16px;
    }
    h2 {
      padding-block: 6px;
    }
    .content {
      position: relative;
      padding: 4px 16px;
      overflow-y: auto;
      overscroll-behavior: contain;
    }
    @media (min-width: 760px) {
      dialog {
        margin: auto;
        border-radius: 22px;
      }
    }
    @media (orientation: landscape) and (max-height: 499px) {
      :host(.split) dialog[open] {
        display: grid;
        grid-template: auto minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
        max-width: 52rem;
        max-height: 100dvh;
        padding-bottom: 4px;
      }
    }
    @keyframes rise {
      from {
        translate: 0 24px;
      }
    }
  `,
})
export class Modal {
  readonly heading = input.required<string>();
  /** `any` lets a tap outside close it, which suits a modal with nothing typed in it. */
  readonly dismissal = input<'any' | 'closerequest'>('closerequest');
  readonly closed = output();

  private readonly dialog = viewChild.required<ElementRef<HTMLDialogElement>>('dialog');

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
}
