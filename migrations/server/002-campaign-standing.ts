import { sql, type Kysely } from 'kysely';

export async function addCampaignStanding(db: Kysely<unknown>): Promise<void> {
  await sql`alter table campaigns add column size bigint not null default 0`.execute(db);
  await sql`alter table campaigns add column joins integer not null default 0`.execute(db);
  await sql`alter table campaigns add column deleted_at bigint`.execute(db);
  await sql`
    update campaigns
    set size = (select coalesce(sum(length(body)), 0) from changes where changes.campaign = campaigns.id)
  `.execute(db);
}
