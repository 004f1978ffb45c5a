import { createRxDatabase, type RxCollectionCreator } from 'rxdb/plugins/core';
import { clientSteps } from '../../../../migrations/client/index.js';
import type { ClientStep } from '../../../../migrations/client/step.js';
import { FOLD_VERSION } from '../../../domain/campaign/fold-version.js';
import type { ViewCollection } from '../../../domain/changes/definition.js';
import { hashText } from '../../../domain/changes/hash.js';
import { Collection } from './collection.js';
import { createDexieStorage } from './dexie-storage.js';
import type { ChangeRow, CursorRow, DeviceRow, RollRow, Seat, ViewRow } from './rows.js';

export interface Database extends Readonly<Record<ViewCollection, Collection<ViewRow>>> {
  readonly device: Collection<DeviceRow>;
  readonly seats: Collection<Seat>;
  readonly cursors: Collection<CursorRow>;
  readonly changes: Collection<ChangeRow>;
  readonly rolls: Collection<RollRow>;
  close(): Promise<void>;
}

/** Thrown when a newer app has migrated the database, which this version would open as empty. */
export class NewerDataError extends Error {
  constructor() {
    super('The data on this device belongs to a newer Tableside. Reload to update.');
  }
}

export interface DatabaseOptions {
  readonly name?: string;
  readonly steps?: readonly ClientStep[];
  /** Called when another tab begins to migrate the data past these steps. */
  readonly outdated?: () => void;
  /** Called with the progress, from 0 to 1, if stored data needs upgrading. */
  readonly upgrading?: (share: number) => void;
}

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
    const device = new Collection<DeviceRow>(
      (await rx.addCollections({ device: deviceCreator as RxCollectionCreator })).device,
    );
    const isNew = !(await device.one('steps'));
    await claimVersion(device, 'steps', steps.length, outdated);
    const isRefolding = !isNew && (await device.one('fold'))?.value !== FOLD_VERSION;
    // Lock out older tabs, which would mark changes that they cannot read as folded.
    await claimVersion(device, 'fold', FOLD_VERSION, outdated);
    const isMigrated = (await device.one('migrated'))?.value === steps.length;
    if (isRefolding || !(isNew || isMigrated)) upgrading(0);
    const collections = await (isNew || isMigrated
      ? rx.addCollections(creators)
      : (await import('./migrate.js')).addAndMigrate(rx, creators, upgrading));
    if (!isMigrated) await device.put({ id: 'migrated', value: steps.length });
    const wrapped = Object.entries(collections).map(([key, collection]) => [key, new Collection(collection)]);
    const close = async (): Promise<void> => void (await rx.close());
    return { ...Object.fromEntries(wrapped), device, close } as Database;
  } catch (error) {
    await rx.close();
    throw error;
  }
}

async function claimVersion(
  device: Collection<DeviceRow>,
  key: string,
  known: number,
  outdated?: () => void,
): Promise<void> {
  device.watch((rows) => {
    if (rows.some(({ id, value }) => id === key && Number(value) > known)) outdated?.();
  });
  await device.update([key], (row) => {
    if (Number(row?.value) > known) throw new NewerDataError();
    return row?.value === known ? undefined : { id: key, value: known };
  });
}

function creatorsOf(steps: readonly ClientStep[]): Record<string, RxCollectionCreator> {
  const creators: Record<string, RxCollectionCreator> = {};
  for (const [name, step] of steps.flatMap((each) => Object.entries(each))) {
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
