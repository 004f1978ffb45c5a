import { inject, Injectable, InjectionToken, signal, type OnDestroy } from '@angular/core';
import { openAppDatabase, type DatabaseOpening } from './database-opening.js';
import type { Database } from './database.js';
import { storageProblemOf } from './storage-errors.js';
import { ViewStore } from './view-store.js';

export const OPEN_DATABASE = new InjectionToken<() => DatabaseOpening>('open database', {
  factory: () => openAppDatabase,
});

/** Opens the database on first use, and reports when the database cannot be used. */
@Injectable({ providedIn: 'root' })
export class DeviceStorage implements OnDestroy {
  /** Why nothing can be read or saved until the page is reloaded. */
  readonly fault = signal<string | undefined>(undefined);

  /** The progress of a running data upgrade, from 0 to 1. */
  readonly upgraded = signal<number | undefined>(undefined);

  private readonly beginOpening = inject(OPEN_DATABASE);
  private opening: Promise<Database> | undefined;

  /** Never settles if opening fails, since the error screen replaces the screens that were waiting. */
  get database(): Promise<Database> {
    return (this.opening ??= this.open().catch((error: unknown) => {
      const { code, message } = storageProblemOf(error);
      this.fault.set(code === 'storage-full' || !(error instanceof Error) ? message : error.message);
      return new Promise<never>(() => undefined);
    }));
  }

  /** Whether nothing was ever stored, as far as is certain. A first launch can then skip loading RxDB. */
  async isUnused(): Promise<boolean> {
    try {
      return !this.opening && (await indexedDB.databases()).length === 0;
    } catch {
      return false;
    }
  }

  ngOnDestroy(): void {
    void this.opening?.then((database) => database.close());
  }

  private async open(): Promise<Database> {
    const opening = this.beginOpening();
    const show = (): void => {
      if (opening.isOutdated) this.fault.set('Tableside was updated in another tab. Reload to go on.');
      else if (opening.upgraded !== undefined) this.upgraded.set(opening.upgraded / 2);
    };
    opening.onChange = show;
    show();
    try {
      const db = await opening.database;
      // If this refold is interrupted, it is finished when the campaign is next opened.
      const seats = this.upgraded() === undefined ? [] : await db.seats.find({ where: {} });
      for (const [index, { id }] of seats.entries()) {
        this.upgraded.set((1 + index / seats.length) / 2);
        await new ViewStore(db, id).recover();
      }
      return db;
    } finally {
      this.upgraded.set(undefined);
    }
  }
}
