import type { PostgresPool, PostgresPoolClient } from 'kysely';
import type pg from 'pg';
import { isReused } from './reused-statement.js';

/** Names the usual statements, so that a connection parses and plans each of them once. */
export function reusingStatements(pool: pg.Pool): PostgresPool {
  const names = new Map<string, string>();
  const nameOf = (text: string): string | undefined => {
    if (!names.has(text) && isReused(text)) names.set(text, `tableside_${names.size}`);
    return names.get(text);
  };
  return {
    end: () => pool.end(),
    async connect() {
      const client = await pool.connect();
      const query = (text: string, values: unknown[]): Promise<pg.QueryResult> =>
        client.query({ text, values, name: values.length > 0 ? nameOf(text) : undefined });
      return { query, release: client.release.bind(client) } as unknown as PostgresPoolClient;
    },
  };
}
