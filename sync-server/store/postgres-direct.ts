import { CompiledQuery, type Kysely } from 'kysely';
import type { DirectSql, Write } from './direct-sql.js';
import type { Tables } from './tables.js';

export class PostgresDirect implements DirectSql {
  constructor(private readonly db: Kysely<Tables>) {}

  async select<Row>(sql: string, values: readonly unknown[]): Promise<Row[]> {
    let count = 0;
    const numbered = sql.replaceAll('?', () => `$${++count}`);
    return (await this.db.executeQuery<Row>(CompiledQuery.raw(numbered, [...values]))).rows;
  }

  async known(ids: readonly string[]): Promise<string[]> {
    const rows = await this.select<{ id: string }>('select id from changes where id = any(?)', [ids]);
    return rows.map(({ id }) => id);
  }

  // Everything goes in one statement, since a round trip costs more than a small write does.
  async write(writes: readonly Write[]): Promise<void> {
    const steps = writes.map(({ sql, rows }, index) => {
      const forAllRows = sql.replace(/(?<=values )\(.*?\)/, (list) => rows.map(() => list).join());
      return `step${index} as (${forAllRows})`;
    });
    await this.select(
      `with ${steps.join()} select`,
      writes.flatMap(({ rows }) => rows.flat()),
    );
  }
}
