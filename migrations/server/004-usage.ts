import { sql, type Kysely } from 'kysely';

/** What was stored before this step counts towards its campaign's size, and towards no member's share. */
export async function addUsage(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('usage')
    .addColumn('campaign', 'text', (column) => column.notNull().references('campaigns.id'))
    .addColumn('author', 'text', (column) => column.notNull())
    .addColumn('size', 'bigint', (column) => column.notNull())
    .addColumn('creations', 'integer', (column) => column.notNull())
    .addPrimaryKeyConstraint('usage_key', ['campaign', 'author'])
    .execute();

  await sql`alter table campaigns add column removals_encrypted integer not null default 0`.execute(db);
}
