import { Injectable, signal } from '@angular/core';

/** Whether there is room for two panes. */
@Injectable({ providedIn: 'root' })
export class WideScreen {
  private readonly query = matchMedia('(min-width: 760px) and (min-height: 500px)');

  readonly isWide = signal(this.query.matches);

  constructor() {
    this.query.addEventListener('change', ({ matches }) => this.isWide.set(matches));
  }
}
