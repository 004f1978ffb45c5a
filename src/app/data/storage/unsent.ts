import type { Database } from './database.js';
import { searchByStatus } from './rows.js';

export async function hasUnsent(db: Database, campaign: string): Promise<boolean> {
  const search = { ...searchByStatus(campaign, 'pending'), limit: 1 };
  return (await Promise.all([db.changes.find(search), db.rolls.find(search)])).flat().length > 0;
}

/** A refused change counts as unsent until it is dismissed, since it can be retried. */
export async function countUnsent(db: Database, campaign: string): Promise<number> {
  const searches = (['pending', 'held', 'refused'] as const).flatMap((status) => {
    const search = searchByStatus(campaign, status);
    return [db.changes.find(search), db.rolls.find(search)];
  });
  return (await Promise.all(searches)).flat().filter(({ error }) => !error?.dismissed).length;
}
