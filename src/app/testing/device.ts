import { TestBed } from '@angular/core/testing';
import { nanoid } from 'nanoid';
import { createCharacter } from '../../domain/campaign/sheet/character-commands.js';
import type { Result } from '../../domain/result.js';
import { Campaigns } from '../data/campaigns/campaigns.js';
import type { CampaignSession } from '../data/session/campaign-session.js';
import { DatabaseOpening } from '../data/storage/database-opening.js';
import { DeviceStorage, OPEN_DATABASE } from '../data/storage/device-storage.js';
import { openDatabase } from '../data/storage/open-database.js';

export function valueOf<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(result.error.message);
  return result.value;
}

export const newDatabaseName = () => `test-${nanoid()}`;

/** The app's services on a real IndexedDB of their own, closed after each test. */
export function useDevice() {
  let name;
  // The database runs on this thread, where a test can spy on IndexedDB. The journeys use the worker.
  const begin = () => new DatabaseOpening((events) => openDatabase({ name, ...events }));
  const start = () =>
    TestBed.configureTestingModule({ providers: [{ provide: OPEN_DATABASE, useValue: begin }] });
  const database = () => TestBed.inject(DeviceStorage).database;
  const open = async (id) => (await TestBed.inject(Campaigns).open(id)) as CampaignSession;
  const stop = async () => (await database()).close();

  beforeEach(() => {
    name = newDatabaseName();
    start();
  });
  afterEach(stop);

  return {
    database,
    databaseName: () => name,
    open,
    async restart() {
      await stop();
      TestBed.resetTestingModule();
      start();
    },
    /** Switches to a new, empty device. */
    async replace() {
      name = newDatabaseName();
      await this.restart();
    },
    async campaignWithCharacter(ruleset) {
      const session = await open(
        valueOf(await TestBed.inject(Campaigns).create({ name: 'Campaign', ruleset, gmName: 'GM' })),
      );
      valueOf(await session.run(createCharacter('Mirel')));
      return { session, character: session.state().list('character')[0] };
    },
  };
}

/** Makes IndexedDB refuse writes to one collection, as a full disk does. Returns a function to undo that. */
export function fillDisk(collection) {
  let full = true;
  const { put } = IDBObjectStore.prototype;
  spyOn(IDBObjectStore.prototype, 'put').and.callFake(function (this: IDBObjectStore, ...args) {
    if (full && this.transaction.db.name.endsWith(`--${collection}`))
      throw new DOMException('No space', 'QuotaExceededError');
    return put.apply(this, args);
  });
  return () => (full = false);
}

export async function until(holds: () => unknown) {
  while (!holds()) await new Promise((resolve) => setTimeout(resolve, 5));
}
