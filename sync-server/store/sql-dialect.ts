import type { CompiledQuery } from 'kysely';

export const INSERT_CHANGES =
  'insert into changes (id, campaign, feed, number, entity, stamp, body, arrival, arrival_key) values';

/** The values of one row, in the order of `INSERT_CHANGES`. */
export type ChangeValues = readonly (string | number | null)[];

/**
 * The parts of a push that each database does in its own way. They bypass Kysely's builder, which makes several
 * objects for every value and would cost a batched push more than checking its changes does.
 */
export interface SqlDialect {
  /** Those of the ids that are stored. Ids already hash the campaign, so there is no need to filter on it. */
  known(ids: readonly string[]): Promise<string[]>;
  /** Inserts the rows and runs the other statements, which must not depend on the rows or on each other. */
  append(rows: readonly ChangeValues[], others: readonly CompiledQuery[]): Promise<void>;
}
