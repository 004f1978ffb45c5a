import { createRxDatabase, type RxCollection, type RxCollectionCreator } from 'rxdb/plugins/core';
import { clientSteps } from '../../../../migrations/client/index.js';
import type { ClientStep } from '../../../../migrations/client/step.js';
import { FOLD_VERSION } from '../../../domain/campaign/fold-version.js';
import { hashText } from '../../../domain/changes/hash.js';
import { Collection } from './collection.js';
import { databaseOf, type Database, type DatabaseEvents } from './database.js';
import { createDexieStorage, deleteCollection } from './dexie-storage.js';
import type { Identified } from './row-store.js';
import type { DeviceRow } from './rows.js';
import { RxRowStore } from './rx-row-store.js';

/** Thrown when a newer app has migrated the database, which this version would open as empty. */
export class NewerDataError extends Error {
  constructor() {
    super('The data on this device belongs to a newer Tableside. Reload to update.');
  }
}

export interface DatabaseOptions extends Partial<DatabaseEvents> {
  readonly name?: string;
  readonly steps?: readonly ClientStep[];
}

/** Opens RxDB on the calling thread, and upgrades the stored data if that is needed. */
export async function openDatabase({
  name = 'tableside',
  steps = clientSteps,
  outdated,
  upgrading = () => undefined,
}: DatabaseOptions): Promise<Database> {
  const rx = await createRxDatabase({
    name,
    storage: createDexieStorage(),
    // RxDB's default hash needs crypto.subtle, which plain http pages lack.
    hashFunction: (input) => Promise.resolve(hashText(input as string)),
  });
  try {
    const { device: deviceCreator, ...creators } = creatorsOf(steps);
    // The `device` schema never changes, so every app version can read the other collections' schema step.
    const first = await rx.addCollections({ device: deviceCreator as RxCollectionCreator });
    const device = new Collection(new RxRowStore<DeviceRow>(first.device));
    // The fold's version locks out older tabs too, which would mark changes that they cannot read as folded.
    const known = new Map([
      ['steps', steps.length],
      ['fold', FOLD_VERSION],
    ]);
    const isNewer = ({ id, value }: DeviceRow): boolean => Number(value) > (known.get(id) ?? Infinity);
    device.watch((rows) => rows.some(isNewer) && outdated?.());

    const stored = new Map(
      (await device.get(['steps', 'fold', 'migrated'])).map(({ id, value }) => [id, value]),
    );
    for (const [id, value] of known) {
      if (stored.get(id) === value) continue;
      await device.update([id], (row) => {
        if (row && isNewer(row)) throw new NewerDataError();
        return { id, value };
      });
    }
    const isMigrated = stored.get('migrated') === steps.length;
    const needsMigration = stored.has('steps') && !isMigrated;
    if (needsMigration || (stored.has('steps') && stored.get('fold') !== FOLD_VERSION)) upgrading(0);
    const others = await (needsMigration
      ? (await import('./migrate.js')).addAndMigrate(rx, creators, upgrading)
      : rx.addCollections(creators));
    if (needsMigration) await Promise.all(droppedBy(steps).map((each) => deleteCollection(name, each)));
    if (!isMigrated) await device.put({ id: 'migrated', value: steps.length });
    const all = { ...first, ...others } as Record<string, RxCollection<Identified>>;
    const close = async (): Promise<void> => void (await rx.close());
    return databaseOf((key) => new RxRowStore(all[key] as RxCollection<Identified>), close);
  } catch (error) {
    await rx.close();
    throw error;
  }
}

function droppedBy(steps: readonly ClientStep[]): string[] {
  return steps.flatMap((step) => Object.keys(step).filter((name) => step[name] === null));
}

function creatorsOf(steps: readonly ClientStep[]): Record<string, RxCollectionCreator> {
  const creators: Record<string, RxCollectionCreator> = {};
  const dropped = droppedBy(steps);
  for (const [name, step] of steps.flatMap((each) => Object.entries(each))) {
    if (!step || dropped.includes(name)) continue;
    const before = creators[name];
    const version = before ? before.schema.version + 1 : 0;
    const upgrade = (row: Record<string, unknown>): unknown => step.upgrade?.(row) ?? row;
    creators[name] = {
      schema: { ...step.schema, version, type: 'object', primaryKey: 'id' } as RxCollectionCreator['schema'],
      migrationStrategies: before ? { ...before.migrationStrategies, [version]: upgrade } : {},
      autoMigrate: false,
    };
  }
  return creators;
}
