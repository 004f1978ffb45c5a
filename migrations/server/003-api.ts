import type { Kysely } from 'kysely';

export async function addApiTables(db: Kysely<unknown>): Promise<void> {
  // A player's page of the log must not cost more for the rolls that they cannot see.
  await db.schema
    .createIndex('changes_by_stamp')
    .on('changes')
    .columns(['campaign', 'feed', 'stamp'])
    .execute();

  await db.schema
    .createTable('receipts')
    .addColumn('campaign', 'text', (column) => column.notNull().references('campaigns.id'))
    .addColumn('key', 'text', (column) => column.notNull())
    .addColumn('request', 'text', (column) => column.notNull())
    .addColumn('change', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('receipts_key', ['campaign', 'key'])
    .execute();
}
