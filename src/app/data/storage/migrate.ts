import { addRxPlugin, type RxCollection, type RxCollectionCreator, type RxDatabase } from 'rxdb/plugins/core';
import { getOldCollectionMeta, RxDBMigrationSchemaPlugin } from 'rxdb/plugins/migration-schema';

const BATCH = 1000;

/** RxDB's own `autoMigrate` works ten rows at a time, and one failure blocks every later start. */
export async function addAndMigrate(
  rx: RxDatabase,
  creators: Record<string, RxCollectionCreator>,
  report: (share: number) => void,
): Promise<Record<string, RxCollection>> {
  addRxPlugin(RxDBMigrationSchemaPlugin);
  const collections = await rx.addCollections(creators);
  const changed = Object.values(collections).filter(({ schema }) => schema.version > 0);
  for (const [index, collection] of changed.entries()) {
    const migration = collection.getMigrationState();
    const progress = migration.$.subscribe(({ count }) =>
      report((index + count.percent / 100) / changed.length),
    );
    await migration.startMigration(BATCH).finally(() => progress.unsubscribe());
    // `startMigration` swallows errors, so check for the old collection, which is removed only on success.
    if (await getOldCollectionMeta(migration)) {
      throw new Error(`Upgrading the stored ${collection.name} failed. Nothing was lost.`);
    }
  }
  return collections;
}
