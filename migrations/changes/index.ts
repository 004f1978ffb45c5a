export interface PayloadUpgrade {
  readonly type: string;
  /** Turns a payload of the version before this step into the next. It must not throw on odd input. */
  upgrade(payload: Readonly<Record<string, unknown>>): Record<string, unknown>;
}

/**
 * Stored changes are never rewritten, since their id is their hash: payloads are upgraded on reading.
 * A type's current version is one more than its number of steps here. Append, and never edit.
 */
export const payloadUpgrades: readonly PayloadUpgrade[] = [];
