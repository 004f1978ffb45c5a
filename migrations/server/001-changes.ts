import type { Kysely } from 'kysely';

export async function createChangeTables(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('campaigns')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('created_at', 'bigint', (column) => column.notNull())
    .execute();

  await db.schema
    .createTable('feeds')
    .addColumn('campaign', 'text', (column) => column.notNull().references('campaigns.id'))
    .addColumn('feed', 'text', (column) => column.notNull())
    .addColumn('head', 'integer', (column) => column.notNull())
    .addColumn('digest', 'text', (column) => column.notNull())
    .addColumn('highest_stamp', 'bigint', (column) => column.notNull())
    .addPrimaryKeyConstraint('feeds_key', ['campaign', 'feed'])
    .execute();

  await db.schema
    .createTable('changes')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('campaign', 'text', (column) => column.notNull().references('campaigns.id'))
    .addColumn('feed', 'text', (column) => column.notNull())
    .addColumn('number', 'integer', (column) => column.notNull())
    .addColumn('entity', 'text', (column) => column.notNull())
    .addColumn('stamp', 'bigint', (column) => column.notNull())
    .addColumn('body', 'text', (column) => column.notNull())
    .addUniqueConstraint('changes_by_number', ['campaign', 'feed', 'number'])
    .execute();

  await db.schema
    .createIndex('changes_by_entity')
    .on('changes')
    .columns(['campaign', 'entity', 'stamp'])
    .execute();
}
