import type { Database } from './database.js';

export async function hasUnsent(db: Database, campaign: string): Promise<boolean> {
  const search = { where: { campaign, status: 'pending' }, orderBy: ['feed'], limit: 1 } as const;
  return (await Promise.all([db.changes.find(search), db.rolls.find(search)])).flat().length > 0;
}

/** A refused change counts as unsent until it is dismissed, since it can be retried. */
export async function countUnsent(db: Database, campaign: string): Promise<number> {
  const searches = (['pending', 'held', 'refused'] as const).flatMap((status) => {
    const search = { where: { campaign, status }, orderBy: ['feed'] } as const;
    return [db.changes.find(search), db.rolls.find(search)];
  });
  return (await Promise.all(searches)).flat().filter(({ error }) => !error?.dismissed).length;
}
