export type Values = readonly (string | number | null)[];

/**
 * A statement with `?` placeholders, and one or more rows of values. Only an insert can have several. Write its
 * list as `values (?, ?)`, in lower case and with no inner brackets, since PostgreSQL's side finds it by that form.
 */
export interface Write {
  readonly sql: string;
  readonly rows: readonly Values[];
}

/**
 * Runs the statements that every push needs, in the way that is cheapest on each database. They bypass Kysely's
 * builder, which makes several objects for every value and costs more than running them does.
 */
export interface DirectSql {
  /** The placeholders in `sql` are `?`. */
  select<Row>(sql: string, values: Values): Promise<Row[]>;
  /** Those of the ids that are stored. Ids already hash the campaign, so there is no need to filter on it. */
  known(ids: readonly string[]): Promise<string[]>;
  /** The writes must not depend on each other, since they may run as one statement. */
  write(writes: readonly Write[]): Promise<void>;
}
