import type { RandomSource } from '../../../domain/dice/random.js';
import type { Clock } from '../../../sync/ports.js';
import type { ServerClient } from '../../../sync/server-client.js';

/** All that the data layer takes from the world besides its database, so that a simulation can stand in. */
export interface Environment {
  readonly clock: Clock;
  readonly random: RandomSource;
  /** What the GM's list calls this device. */
  readonly deviceLabel: string;
  now(): number;
  newId(length?: number): string;
  connect(server: string): ServerClient;
}
