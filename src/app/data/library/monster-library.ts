import { Injectable, signal } from '@angular/core';
import { fail, ok, ResultError, type Result } from '../../../domain/result.js';
import type { LibraryCreature } from '../../../interchange/library/library-creature.js';
import type { LibraryContents, LibraryStore } from '../storage/library-store.js';
import { storageProblemOf } from '../storage/storage-errors.js';

/** The monsters that this device keeps for all its campaigns. Nothing is loaded or opened before `load`. */
@Injectable({ providedIn: 'root' })
export class MonsterLibrary {
  /** Undefined until the library has been read. */
  readonly contents = signal<LibraryContents | undefined>(undefined);

  private store: LibraryStore | undefined;

  /** Reads the list again, since another tab may have changed it. */
  load(): Promise<Result<void>> {
    return this.withStore(async (store) => this.contents.set(await store.contents()));
  }

  async creature(id: string): Promise<Result<LibraryCreature>> {
    const read = await this.withStore((store) => store.creature(id));
    if (!read.ok) return read;
    return read.value ? ok(read.value) : fail('not-found', 'That creature is no longer in the library.');
  }

  /** Turns what `work` throws into a failure with a message for the user. */
  async withStore<T>(work: (store: LibraryStore) => Promise<T>): Promise<Result<T>> {
    const loaded = await import('../storage/library-store.js').catch(() => undefined);
    if (!loaded)
      return fail('not-loaded', 'The monster library did not load. Check the connection, and reload.');
    try {
      return ok(await work((this.store ??= new loaded.LibraryStore())));
    } catch (error) {
      return error instanceof ResultError ? error.failure : { ok: false, error: storageProblemOf(error) };
    }
  }
}
