import { Injectable, signal } from '@angular/core';

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

/** Holds the browser's offer to install. It comes once and early, so this must exist from the start. */
@Injectable({ providedIn: 'root' })
export class AppInstall {
  readonly offer = signal<InstallPrompt | undefined>(undefined);

  constructor() {
    // eslint-disable-next-line tableside/supported-apis -- Other browsers make no offer.
    addEventListener('beforeinstallprompt', (event) => {
      // The browser's own banner could rise over the dice at any moment.
      event.preventDefault();
      this.offer.set(event as InstallPrompt);
    });
    // eslint-disable-next-line tableside/supported-apis -- Other browsers have no offer to drop.
    addEventListener('appinstalled', () => this.offer.set(undefined));
  }

  /** An offer can be shown only once. After a refusal the browser makes another. */
  async install(): Promise<void> {
    const offer = this.offer();
    this.offer.set(undefined);
    await offer?.prompt();
  }
}
