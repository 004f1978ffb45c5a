import { inject, Injectable, InjectionToken, signal, type OnDestroy } from '@angular/core';
import type { Database } from './database.js';

export const DATABASE_NAME = new InjectionToken<string>('database name', { factory: () => 'tableside' });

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

  ngOnDestroy(): void {
    void this.database.then((database) => database.close());
  }

  private async open(name: string): Promise<Database> {
    const { openDatabase } = await import('./database.js');
    return openDatabase({
      name,
      outdated: () => this.fault.set('Tableside was updated in another tab. Reload to go on.'),
    });
  }
}
