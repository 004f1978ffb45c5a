import { Dexie, type Table } from 'dexie';
import { librarySteps } from '../../../../migrations/client/library.js';
import { importError, MAX_LIBRARY_CREATURES } from '../../../interchange/limits.js';
import type { LibraryCreature, LibraryEntry } from '../../../interchange/library/library-creature.js';
import type { Bookmark } from '../../../interchange/library/open5e-api.js';

/** A download that has not reached its last page. */
export interface Download {
  readonly source: string;
  readonly bookmark?: Bookmark;
}

export interface LibraryContents {
  readonly entries: readonly LibraryEntry[];
  readonly downloads: readonly Download[];
}

/**
 * The monster library, in a database of its own that no campaign, sync or backup reads. A search needs only the
 * short entries, so the whole stat blocks are in another table.
 */
export class LibraryStore {
  private readonly db: Dexie;
  private readonly entries: Table<LibraryEntry, string>;
  private readonly creatures: Table<LibraryCreature, string>;
  private readonly downloads: Table<Download, string>;

  constructor(name = 'tableside-library') {
    this.db = new Dexie(name);
    librarySteps.forEach((tables, index) => this.db.version(index + 1).stores(tables));
    this.entries = this.db.table('entries');
    this.creatures = this.db.table('creatures');
    this.downloads = this.db.table('downloads');
  }

  /** Makes no database on a device that has no library. */
  async contents(): Promise<LibraryContents> {
    if (!(await Dexie.exists(this.db.name))) return { entries: [], downloads: [] };
    return { entries: await this.entries.toArray(), downloads: await this.downloads.toArray() };
  }

  creature(id: string): Promise<LibraryCreature | undefined> {
    return this.creatures.get(id);
  }

  /** Stores the creatures together with how far their download has come, so that no page is lost or skipped. */
  add(creatures: readonly LibraryCreature[], download?: Download): Promise<void> {
    return this.db.transaction('rw', this.db.tables, async () => {
      await this.entries.bulkPut(creatures.map(({ entry }) => entry));
      await this.creatures.bulkPut(creatures);
      if (download)
        await (download.bookmark ? this.downloads.put(download) : this.downloads.delete(download.source));
      if ((await this.entries.count()) > MAX_LIBRARY_CREATURES)
        throw importError(
          'library-full',
          `The library holds at most ${MAX_LIBRARY_CREATURES} creatures. Remove a set.`,
        );
    });
  }

  remove(source: string): Promise<void> {
    return this.db.transaction('rw', this.db.tables, async () => {
      await this.entries.where('source.id').equals(source).delete();
      await this.creatures.where('entry.source.id').equals(source).delete();
      await this.downloads.delete(source);
    });
  }
}
