import { VIEW_COLLECTIONS } from '../../../domain/changes/definition.js';
import { Collection } from './collection.js';
import type { Database } from './database.js';

const NOTE = 'removal/';
const BATCH = 500;

/** The database for a campaign's session, which can write only until the campaign is removed. */
export function leased(db: Database, lease: AbortSignal): Database {
  const parts = Object.entries(db).map(([name, part]: [string, unknown]) => [
    name,
    part instanceof Collection ? part.until(lease) : part,
  ]);
  return Object.fromEntries(parts) as Database;
}

/**
 * Deleting the seat is the one write that decides: before it the campaign is whole, and after it nothing
 * shows or syncs. The note that comes first lets the next start clear away what a crash leaves.
 */
export async function removeCampaign(db: Database, id: string): Promise<void> {
  await db.device.put({ id: NOTE + id, value: true });
  await db.seats.delete([id]);
  await finishRemoval(db, id);
}

export async function finishRemovals(db: Database): Promise<void> {
  for (const { id } of await db.device.find({ where: {} }))
    if (id.startsWith(NOTE)) await finishRemoval(db, id.slice(NOTE.length));
}

/** If storage fails here, the note stays for another try. */
export async function finishRemoval(db: Database, id: string): Promise<void> {
  if ((await db.device.one(NOTE + id)) && !(await db.seats.one(id)))
    await sweep(db, id).catch(() => undefined);
}

/** What is derived goes before what it is derived from, so that joining again can build on any remains. */
async function sweep(db: Database, campaign: string): Promise<void> {
  const empty = async (
    table: Pick<Collection<{ id: string }>, 'delete' | 'purge'>,
    next: () => Promise<readonly { id: string }[]>,
  ): Promise<void> => {
    for (let rows = await next(); rows.length > 0; rows = await next()) {
      // Another sweep may have finished first, and these be the rows of a new copy.
      if (await db.seats.one(campaign)) return;
      await table.delete(rows.map(({ id }) => id));
    }
    await table.purge();
  };
  const isOwnNote = ({ id }: { id: string }): boolean => id.endsWith(`/${campaign}`) && !id.startsWith(NOTE);
  await db.device.delete((await db.device.find({ where: {} })).filter(isOwnNote).map(({ id }) => id));
  const where = { campaign };
  for (const table of [db.cursors, ...VIEW_COLLECTIONS.map((name) => db[name])])
    await empty(table, () => table.find({ where, limit: BATCH }));
  await empty(db.changes, () => db.changes.find({ where, orderBy: ['entity'], limit: BATCH }));
  await empty(db.rolls, () => db.rolls.find({ where, orderBy: ['age'], limit: BATCH }));
  await db.seats.purge();
  await db.device.delete([NOTE + campaign]);
  await db.device.purge();
}
