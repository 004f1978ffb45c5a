import { inject, Injectable, signal } from '@angular/core';
import { SwUpdate } from '@angular/service-worker';

/** Knows when a new version is downloaded. It never reloads by itself: there may be a game on. */
@Injectable({ providedIn: 'root' })
export class AppUpdate {
  private readonly worker = inject(SwUpdate);

  readonly ready = signal(false);

  constructor() {
    this.worker.versionUpdates.subscribe(({ type }) => {
      if (type === 'VERSION_READY') this.ready.set(true);
    });
    this.worker.unrecoverable.subscribe(() => this.ready.set(true));
  }

  /** An installed app can stay open for weeks, and the worker looks only when a page loads. */
  check(): void {
    if (this.worker.isEnabled) this.worker.checkForUpdate().catch(() => undefined);
  }

  reload(): void {
    location.reload();
  }
}
