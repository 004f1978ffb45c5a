import type { SqliteDatabase } from 'kysely';
import type { DirectSql, Values, Write } from './direct-sql.js';

const KNOWN = 'select id from changes where id in (select value from json_each(?))';

export class SqliteDirect implements DirectSql {
  constructor(private readonly database: SqliteDatabase) {}

  select<Row>(sql: string, values: Values): Promise<Row[]> {
    return Promise.resolve(this.database.prepare(sql).all(values) as Row[]);
  }

  async known(ids: readonly string[]): Promise<string[]> {
    return (await this.select<{ id: string }>(KNOWN, [JSON.stringify(ids)])).map(({ id }) => id);
  }

  // Each row runs on its own, since SQLite copies the pages that a many-row statement changes to a temporary file.
  write(writes: readonly Write[]): Promise<void> {
    for (const { sql, rows } of writes) {
      const statement = this.database.prepare(sql);
      for (const row of rows) statement.run(row);
    }
    return Promise.resolve();
  }
}
