import { Injectable, signal } from '@angular/core';

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

/** Holds the `beforeinstallprompt` event, which fires once and early, so inject this service at startup. */
@Injectable({ providedIn: 'root' })
export class AppInstall {
  readonly offer = signal<InstallPrompt | undefined>(undefined);

  constructor() {
    // eslint-disable-next-line tableside/supported-apis -- Other browsers make no offer.
    addEventListener('beforeinstallprompt', (event) => {
      // Suppress the browser's own install banner, which could cover the dice at any moment.
      event.preventDefault();
      this.offer.set(event as InstallPrompt);
    });
    // eslint-disable-next-line tableside/supported-apis -- Other browsers have no offer to drop.
    addEventListener('appinstalled', () => this.offer.set(undefined));
  }

  /** A prompt can be shown only once. If the user declines, the browser fires a new event. */
  async install(): Promise<void> {
    const offer = this.offer();
    this.offer.set(undefined);
    await offer?.prompt();
  }
}
