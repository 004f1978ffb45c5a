import { CompiledQuery, sql, type Kysely } from 'kysely';

/**
 * Runs a statement that ends in a long list of rows, such as `values (?, ?), (?, ?)`. Kysely's builder makes
 * several objects for every value, which costs a batched push more than checking its changes does.
 */
export async function queryWithRows<Tables, Row>(
  db: Kysely<Tables>,
  start: string,
  rows: readonly (readonly (string | number | null)[])[],
): Promise<Row[]> {
  const isNumbered = sql`${0}`.compile(db).sql === '$1';
  const values: (string | number | null)[] = [];
  const lists = rows.map((row) => {
    const before = values.push(...row) - row.length;
    return isNumbered
      ? row.map((_, index) => `$${before + index + 1}`).join()
      : '?' + ',?'.repeat(row.length - 1);
  });
  return (await db.executeQuery<Row>(CompiledQuery.raw(`${start} (${lists.join('),(')})`, values))).rows;
}
