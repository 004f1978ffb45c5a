import { ChangeDetectionStrategy, Component, inject } from '@angular/core';
import { Icon } from './icon.js';
import { Notices } from './notices.js';

/** At the top, where it covers nothing that a thumb is about to press. */
@Component({
  selector: 'ts-notice-bar',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <div aria-live="polite">
      @if (notices.current(); as notice) {
        <div class="notice row" [class.failed]="notice.isError" [attr.role]="notice.isError ? 'alert' : null">
          @if (notice.isError) {
            <ts-icon class="bad" name="warning" />
          }
          <p class="grow">{{ notice.text }}</p>
          @if (notice.action) {
            <button class="button primary" type="button" (click)="notices.undo(notice)">Undo</button>
          }
          <button class="button quiet square" type="button" aria-label="Dismiss" (click)="notices.dismiss()">
            <ts-icon name="close" />
          </button>
        </div>
      }
      @for (line of notices.spoken(); track line) {
        <p class="for-screen-readers">{{ line.text }}</p>
      }
    </div>
  `,
  styles: `
    :host {
      position: fixed;
      z-index: 3;
      inset: max(4px, env(safe-area-inset-top)) 8px auto;
      max-width: 30rem;
      margin-inline: auto;
    }
    .notice {
      padding: 4px 4px 4px 16px;
      border: 1px solid var(--outline);
      border-radius: var(--radius);
      background: var(--raised);
      box-shadow: var(--shadow);
      overflow-wrap: anywhere;
    }
    .failed {
      border-color: var(--danger);
    }
  `,
})
export class NoticeBar {
  protected readonly notices = inject(Notices);
}
