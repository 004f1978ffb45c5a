import { sql, type Kysely } from 'kysely';

/** What was stored before this step has no arrival number, since no cursor can be older than the step. */
export async function addArrivals(db: Kysely<unknown>): Promise<void> {
  await sql`alter table changes add column arrival integer`.execute(db);
  await sql`alter table changes add column arrival_key text`.execute(db);
  await sql`alter table campaigns add column arrival_key text not null default ''`.execute(db);
  await sql`
    create index changes_by_arrival on changes (campaign, arrival) where arrival is not null
  `.execute(db);
  // A player's read must not cost more for the rolls that they cannot see.
  await sql`
    create index changes_by_feed_arrival on changes (campaign, feed, arrival) where arrival is not null
  `.execute(db);
}
