import { sql, type Kysely } from 'kysely';
import type { ServerStep } from '../../migrations/server/index.js';

/** Runs the steps that the database lacks. Call it in a transaction, so that a failure changes nothing. */
export async function migrate(db: Kysely<unknown>, steps: readonly ServerStep[]): Promise<void> {
  await sql`create table if not exists migrations (step integer primary key)`.execute(db);
  const { rows: done } = await sql`select step from migrations`.execute(db);
  if (done.length > steps.length) {
    throw new Error(
      `The database is from a newer Tableside (step ${done.length}; this one knows ${steps.length}). ` +
        'It was left as it is: update Tableside.',
    );
  }
  for (const [index, step] of steps.entries()) {
    if (index < done.length) continue;
    await step(db);
    await sql`insert into migrations (step) values (${index + 1})`.execute(db);
  }
}
