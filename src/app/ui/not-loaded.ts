import { afterNextRender, Directive, inject, output } from '@angular/core';
import { Notices } from './notices.js';

/** Takes the place of a dialog whose script could not be fetched. It says so, and closes at once. */
@Directive({ selector: 'ts-not-loaded' })
export class NotLoaded {
  readonly closed = output();

  constructor() {
    const notices = inject(Notices);
    afterNextRender(() => {
      notices.warn('That part of the app did not load. Reload once you are connected. Your data stays.');
      this.closed.emit();
    });
  }
}
