import { inject, Injectable, signal } from '@angular/core';
import { SwUpdate } from '@angular/service-worker';

/** Tracks whether a new version is downloaded. It never reloads unasked, since a game may be in progress. */
@Injectable({ providedIn: 'root' })
export class AppUpdate {
  private readonly worker = inject(SwUpdate);

  readonly isDownloaded = signal(false);

  /** Without a service worker nothing is downloaded ahead, and a reload takes whatever the server has. */
  readonly reloadsFromServer = !this.worker.isEnabled;

  /** A file of the running version is neither on this device nor on the server, so some screens cannot open. */
  readonly isBroken = signal(false);

  constructor() {
    this.worker.versionUpdates.subscribe(({ type }) => {
      if (type === 'VERSION_READY') this.isDownloaded.set(true);
    });
    this.worker.unrecoverable.subscribe(() => this.isBroken.set(true));
  }

  /** An installed app can stay open for weeks, and the service worker checks only on page load. */
  check(): void {
    if (this.worker.isEnabled) this.worker.checkForUpdate().catch(() => undefined);
  }

  /** Fetches the server's version first, since a reload alone would start the same broken version. */
  async repair(): Promise<void> {
    await this.worker.checkForUpdate().catch(() => undefined);
    this.reload();
  }

  reload(): void {
    location.reload();
  }
}
