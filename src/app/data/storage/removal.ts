import { Collection } from './collection.js';
import type { Database } from './database.js';

const MARKER_PREFIX = 'removal/';
const BATCH = 500;

/** Wraps the database for a campaign's session, so that writes fail once `lease` aborts. */
export function abortableDatabase(db: Database, lease: AbortSignal): Database {
  const parts = Object.entries(db).map(([name, part]: [string, unknown]) => [
    name,
    part instanceof Collection ? part.until(lease) : part,
  ]);
  return Object.fromEntries(parts) as Database;
}

/**
 * Deleting the seat is the commit point: before it the campaign is intact, and after it nothing shows or
 * syncs. A marker row is written first, so that the next start can clean up after a crash.
 */
export async function removeCampaign(db: Database, id: string): Promise<void> {
  await db.device.put({ id: MARKER_PREFIX + id, value: true });
  await db.seats.delete([id]);
  await finishRemoval(db, id);
}

export async function finishRemovals(db: Database): Promise<void> {
  for (const { id } of await db.device.find({ where: {} }))
    if (id.startsWith(MARKER_PREFIX)) await finishRemoval(db, id.slice(MARKER_PREFIX.length));
}

/** Deletes a removed campaign's remaining rows. If storage fails, the marker row stays for a retry. */
export async function finishRemoval(db: Database, id: string): Promise<void> {
  if ((await db.device.one(MARKER_PREFIX + id)) && !(await db.seats.one(id)))
    await sweep(db, id).catch(() => undefined);
}

/** Deletes cursors and views before changes and rolls, so that any leftovers are safe for a later rejoin. */
async function sweep(db: Database, campaign: string): Promise<void> {
  const empty = async (
    collection: Pick<Collection<{ id: string }>, 'delete' | 'purge'>,
    next: () => Promise<readonly { id: string }[]>,
  ): Promise<void> => {
    for (let rows = await next(); rows.length > 0; rows = await next()) {
      // Another sweep may have finished and the campaign been added again, in which case these rows are new.
      if (await db.seats.one(campaign)) return;
      await collection.delete(rows.map(({ id }) => id));
    }
    await collection.purge();
  };
  const isOwnNote = ({ id }: { id: string }): boolean =>
    id.endsWith(`/${campaign}`) && !id.startsWith(MARKER_PREFIX);
  await db.device.delete((await db.device.find({ where: {} })).filter(isOwnNote).map(({ id }) => id));
  const where = { campaign };
  for (const collection of [db.cursors, db.views])
    await empty(collection, () => collection.find({ where, limit: BATCH }));
  await empty(db.changes, () => db.changes.find({ where, orderBy: ['entity'], limit: BATCH }));
  await empty(db.rolls, () => db.rolls.find({ where, orderBy: ['age'], limit: BATCH }));
  await db.seats.purge();
  await db.device.delete([MARKER_PREFIX + campaign]);
  await db.device.purge();
}
