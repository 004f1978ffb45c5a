import { CompiledQuery, type Kysely } from 'kysely';
import { INSERT_CHANGES, type SqlDialect } from './sql-dialect.js';
import type { Tables } from './tables.js';

export function postgresDialect(db: Kysely<Tables>): SqlDialect {
  return {
    async known(ids) {
      const query = CompiledQuery.raw('select id from changes where id = any($1)', [ids]);
      return (await db.executeQuery<{ id: string }>(query)).rows.map(({ id }) => id);
    },

    // Everything goes in one statement, since a round trip costs more than a small write does.
    async append(rows, others) {
      const values: unknown[] = [];
      const steps = others.map(({ sql, parameters }, index) => {
        const before = values.push(...parameters) - parameters.length;
        return `step${index} as (${sql.replace(/\$(\d+)/g, (_, number) => `$${before + Number(number)}`)})`;
      });
      const lists = rows.map((row) => `(${row.map((value) => `$${values.push(value)}`).join()})`);
      await db.executeQuery(
        CompiledQuery.raw(`with ${steps.join()} ${INSERT_CHANGES} ${lists.join()}`, values),
      );
    },
  };
}
