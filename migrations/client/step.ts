export interface CollectionSchema {
  readonly properties: Readonly<Record<string, object>>;
  readonly required: readonly string[];
  readonly indexes?: readonly (readonly string[])[];
}

export interface CollectionStep {
  /** The whole schema from this step on. Its primary key is always `id`. */
  readonly schema: CollectionSchema;
  /** Turns a row of the step before into one of this step. Without it, rows are copied as they are. */
  upgrade?(row: Record<string, unknown>): Record<string, unknown>;
}

/** The collections that one step creates or changes. `null` deletes a collection, whose name is then never reused. */
export type ClientStep = Readonly<Record<string, CollectionStep | null>>;
