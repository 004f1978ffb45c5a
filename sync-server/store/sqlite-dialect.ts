import type { SqliteDatabase } from 'kysely';
import { INSERT_CHANGES, type SqlDialect } from './sql-dialect.js';

export function sqliteDialect(database: SqliteDatabase): SqlDialect {
  return {
    known(ids) {
      const statement = database.prepare(
        'select id from changes where id in (select value from json_each(?))',
      );
      const rows = statement.all([JSON.stringify(ids)]) as { id: string }[];
      return Promise.resolve(rows.map(({ id }) => id));
    },

    // For a statement with many rows, SQLite would copy every page that it changes to a temporary file.
    append(rows, others) {
      const insert = database.prepare(`${INSERT_CHANGES} (?, ?, ?, ?, ?, ?, ?, ?, ?)`);
      for (const row of rows) insert.run(row);
      for (const { sql, parameters } of others) database.prepare(sql).run(parameters);
      return Promise.resolve();
    },
  };
}
