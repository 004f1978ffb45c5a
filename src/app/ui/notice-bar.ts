import { ChangeDetectionStrategy, Component, inject } from '@angular/core';
import { Icon } from './icon.js';
import { Notices } from './notices.js';

/** Shows the current notice at the top of the screen, where it covers none of the main buttons. */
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
})
export class NoticeBar {
  protected readonly notices = inject(Notices);
}
