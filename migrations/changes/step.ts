export interface PayloadUpgrade {
  readonly type: string;
  /** The type that it is from this step on. The old name is then never written again. */
  readonly becomes?: string;
  /** Turns a payload of the version before this step into the next. It must not throw on odd input. */
  upgrade(payload: Readonly<Record<string, unknown>>): Record<string, unknown>;
}
