import type { FastifyBaseLogger } from 'fastify';
import { isDiskFull } from '../store/disk-full.js';
import type { Store } from '../store/store.js';

export interface HealthProblem {
  readonly code: string;
  readonly message: string;
}

export const DISK_FULL: HealthProblem = {
  code: 'disk-full',
  message: 'The server’s disk is full, so it cannot store changes. Its host must make room.',
};

/** `/healthz` is public, so the database's own error, which can name hosts and users, is only logged. */
const DATABASE_UNAVAILABLE: HealthProblem = {
  code: 'database-unavailable',
  message: 'The server cannot use its database. Its log has the cause.',
};

/** `/healthz` is public, so the database is checked at most once in this many milliseconds. */
export const CHECK_INTERVAL = 5000;
export const CHECK_TIMEOUT = 5000;
/** How long a full disk is reported, in ms. Longer than a device's retry delay, so it does not flap. */
export const DISK_FULL_MEMORY = 30_000;

/** Knows whether the server can store changes, for `/healthz`. */
export class Health {
  private result: Promise<HealthProblem | undefined> = Promise.resolve(undefined);
  private nextCheckAt = 0;
  private diskFullUntil = 0;

  constructor(
    private readonly store: Pick<Store, 'checkHealth'>,
    private readonly log: Pick<FastifyBaseLogger, 'error'>,
    private readonly now = (): number => performance.now(),
  ) {}

  /** Resolves to undefined when the server is healthy. */
  async problem(): Promise<HealthProblem | undefined> {
    if (this.now() < this.diskFullUntil) return DISK_FULL;
    if (this.now() >= this.nextCheckAt) this.result = this.check();
    return this.result;
  }

  /** Called when a request hits a full disk, which the health check's smaller write may not. */
  noteDiskFull(): void {
    this.diskFullUntil = this.now() + DISK_FULL_MEMORY;
  }

  private async check(): Promise<HealthProblem | undefined> {
    // No other check starts while this one runs, even past its time-out, so they cannot pile up.
    this.nextCheckAt = Infinity;
    const checking = this.store.checkHealth().finally(() => (this.nextCheckAt = this.now() + CHECK_INTERVAL));
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error('The database did not answer in time.')), CHECK_TIMEOUT);
    });
    try {
      await Promise.race([checking, timeout]);
      return undefined;
    } catch (error) {
      const isFull = isDiskFull(error);
      this.log.error({ err: error }, isFull ? DISK_FULL.message : 'The server cannot use its database.');
      return isFull ? DISK_FULL : DATABASE_UNAVAILABLE;
    } finally {
      clearTimeout(timer);
    }
  }
}
