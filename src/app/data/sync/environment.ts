import type { RandomSource } from '../../../domain/dice/random.js';
import type { Clock } from '../../../sync/ports.js';
import type { ServerClient } from '../../../sync/server-client.js';

/** The data layer's external dependencies other than its database, which a simulation can replace. */
export interface Environment {
  readonly clock: Clock;
  readonly random: RandomSource;
  /** This device's name in the GM's list of devices. */
  deviceLabel(): Promise<string>;
  now(): number;
  newId(length?: number): string;
  connect(server: string): ServerClient;
}
