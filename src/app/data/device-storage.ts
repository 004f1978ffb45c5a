import { inject, Injectable, InjectionToken, signal, type OnDestroy } from '@angular/core';
import type { Database } from './database.js';

export const DATABASE_NAME = new InjectionToken<string>('database name', { factory: () => 'tableside' });

const PATIENCE = 15_000;

/** Opens the database once, and says when it cannot be used. */
@Injectable({ providedIn: 'root' })
export class DeviceStorage implements OnDestroy {
  /** Why nothing can be read or saved until the page is reloaded. */
  readonly fault = signal<string | undefined>(undefined);

  readonly database: Promise<Database> = this.open(inject(DATABASE_NAME));

  constructor() {
    this.database.catch((error: unknown) => {
      this.fault.set(error instanceof Error ? error.message : String(error));
    });
  }

  /**
   * A phone may cut the connection while the app sleeps. Dexie opens it again when it is next used, which
   * can take a second try. If that fails or hangs, the app says so in place of losing the next tap.
   */
  async check(): Promise<boolean> {
    const isAlive = (await this.answers()) || (await this.answers());
    if (!isAlive)
      this.fault.update((fault) => fault ?? 'The browser has closed its storage. Reload to go on.');
    return isAlive;
  }

  ngOnDestroy(): void {
    void this.database.then((database) => database.close());
  }

  private answers(): Promise<boolean> {
    const probe = async (): Promise<boolean> => {
      const { device, changes, rolls } = await this.database;
      const [steps] = await Promise.all([device, changes, rolls].map((table) => table.one('steps')));
      return steps !== undefined;
    };
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(false), PATIENCE);
      void probe()
        .then(resolve, () => resolve(false))
        .finally(() => clearTimeout(timer));
    });
  }

  private async open(name: string): Promise<Database> {
    const { openDatabase } = await import('./database.js');
    return openDatabase({
      name,
      outdated: () => this.fault.set('Tableside was updated in another tab. Reload to go on.'),
    });
  }
}
