/** In milliseconds. */
export const PING_INTERVAL = 2000;

/** Pings are counted, and not time, since the clock also runs while a phone has the whole app suspended. */
export const MAX_UNANSWERED_PINGS = 10;

interface Watched {
  ping(): Promise<unknown>;
  /** Must end the worker, and reject its pending calls with the error. */
  giveUp(error: Error): void;
}

/**
 * Fails the calls to a worker that has died or hangs. A call may take any time while the worker answers
 * pings, which are sent only while a call is pending.
 */
export class WorkerWatchdog {
  private pendingCalls = 0;
  private unansweredPings = 0;
  private isCheckScheduled = false;
  private failure: Error | undefined;

  constructor(private readonly worker: Watched) {}

  async watch<T>(call: () => Promise<T>): Promise<T> {
    if (this.failure) throw this.failure;
    this.pendingCalls++;
    this.scheduleCheck();
    try {
      return await call();
    } finally {
      this.unansweredPings = 0;
      this.pendingCalls--;
    }
  }

  private scheduleCheck(): void {
    if (!this.isCheckScheduled) setTimeout(() => this.check(), PING_INTERVAL);
    this.isCheckScheduled = true;
  }

  private check(): void {
    this.isCheckScheduled = false;
    if (this.pendingCalls === 0) return;
    if (this.unansweredPings++ < MAX_UNANSWERED_PINGS) {
      this.worker.ping().then(
        () => (this.unansweredPings = 0),
        () => undefined,
      );
      this.scheduleCheck();
    } else {
      this.failure = new Error('It has stopped answering until the app is reloaded');
      this.worker.giveUp(this.failure);
    }
  }
}
