import type { Problem } from '../domain/result.js';
import { Exchange, type Membership } from './exchange.js';
import type { Cancel, Clock, SyncStore } from './ports.js';
import type { ServerClient } from './server-client.js';
import { ServerError } from './server-error.js';
import type { Page } from './wire.js';

export type SyncStatus =
  | { readonly state: 'connecting'; readonly problem?: undefined }
  /** A multi-page pull is in progress. `share` runs from 0 to 1. */
  | { readonly state: 'fetching'; readonly share: number; readonly problem?: undefined }
  /** `problem` is set while the server is deferring some changes. */
  | { readonly state: 'online'; readonly problem?: Problem }
  /** `detached` is final: this device was removed, or the campaign was deleted from the server. */
  | { readonly state: 'offline' | 'failed' | 'detached'; readonly problem: Problem };

const STATE_AFTER = new Map<string, 'offline' | 'detached'>([
  ['unreachable', 'offline'],
  ['removed', 'detached'],
  ['campaign-deleted', 'detached'],
]);

export const IDLE_INTERVAL = 30_000;
const FIRST_RETRY = 500;
export const LONGEST_RETRY = 8000;

/** When more messages than this are waiting, one pull is quicker than storing each of them. */
const MAX_WAITING_MESSAGES = 4;

export interface SyncLoopParts {
  readonly membership: Membership;
  readonly store: SyncStore;
  readonly server: ServerClient;
  readonly clock: Clock;
  explainStoreFailure(error: unknown): Problem;
  /** `serverTime` is given after an exchange, and not after a message on the socket. */
  report(status: SyncStatus, serverTime?: number): void;
}

/** Decides when to run an exchange: on `syncNow`, on the server's hint, and on a timer that backs off. */
export class SyncLoop {
  private readonly exchange: Exchange;
  private running: Promise<void> | undefined;
  private syncRequested = false;
  /** Messages from the socket that are not stored yet, oldest first. */
  private received: Page[][] = [];
  /** Whether the last exchange left nothing to do. */
  private isInSync = false;
  private stopped = false;
  private failures = 0;
  private cancelTimer: Cancel | undefined;
  private closeSocket: Cancel | undefined;

  constructor(private readonly parts: SyncLoopParts) {
    this.exchange = new Exchange(parts.membership, parts.store, parts.server, (share) => {
      if (!this.stopped) parts.report({ state: 'fetching', share });
    });
  }

  /** Exchanges now, or once more if an exchange is under way. Never rejects: failures are reported. */
  syncNow(): Promise<void> {
    this.exchange.noteWrite();
    this.syncRequested = true;
    this.running ??= this.work();
    return this.running;
  }

  /** Call when the device wakes. Replaces the socket, which may have died silently, and syncs. */
  wake(): Promise<void> {
    this.dropSocket();
    return this.syncNow();
  }

  /** Makes the next exchange ask the server again, instead of repeating a cached server key refusal. */
  forgetKeyRefusal(): void {
    this.exchange.forgetKeyRefusal();
  }

  stop(): void {
    this.stopped = true;
    this.cancelTimer?.();
    this.dropSocket();
  }

  private async work(): Promise<void> {
    let status: SyncStatus | undefined;
    do {
      const isTaken = !this.syncRequested && (await this.takeReceived());
      if (this.isStopped()) return;
      if (isTaken) {
        this.parts.report({ state: 'online' });
        continue;
      }
      // The exchange's pull also covers the pages that are still waiting.
      [this.syncRequested, this.received] = [false, []];
      this.cancelTimer?.();
      status = await this.exchangeOnce();
      if (this.stopped) return;
      this.isInSync = status.state === 'online' && !status.problem;
      this.parts.report(status, this.parts.server.serverTime);
      if (status.state === 'detached') return this.stop();
    } while (this.hasWork());
    this.running = undefined;
    // Pages from the socket leave the timer running, so that a pull still repairs what the socket has lost.
    if (!status) return;

    if (status.state === 'online') this.keepSocket();
    else this.dropSocket();
    if (this.isInSync) this.schedule(IDLE_INTERVAL);
    else this.retrySoon();
  }

  private isStopped(): boolean {
    return this.stopped;
  }

  private hasWork(): boolean {
    return this.syncRequested || this.received.length > 0;
  }

  /** Stores the oldest pages from the socket. Returns false if an exchange is needed instead. */
  private async takeReceived(): Promise<boolean> {
    const pages = this.received.shift();
    if (!pages || !this.isInSync) return false;
    // The exchange that follows a failure reports its cause.
    return this.exchange.takeFromSocket(pages).catch(() => false);
  }

  private async exchangeOnce(): Promise<SyncStatus> {
    try {
      return { state: 'online', problem: await this.exchange.run() };
    } catch (error) {
      if (!(error instanceof ServerError))
        return { state: 'failed', problem: this.parts.explainStoreFailure(error) };
      return {
        state: STATE_AFTER.get(error.code) ?? 'failed',
        problem: { code: error.code, message: error.message },
      };
    }
  }

  /** Opens the hint socket. Each close schedules a retry, so the device polls where sockets are blocked. */
  private keepSocket(): void {
    const { server, membership } = this.parts;
    const hinted = (pages?: Page[]): void => {
      this.failures = 0;
      if (pages && this.received.length < MAX_WAITING_MESSAGES) this.received.push(pages);
      else this.syncRequested = true;
      this.running ??= this.work();
    };
    this.closeSocket ??= server.listen(membership, hinted, () => {
      this.closeSocket = undefined;
      this.retrySoon();
    });
  }

  private dropSocket(): void {
    this.closeSocket?.();
    this.closeSocket = undefined;
  }

  private retrySoon(): void {
    this.schedule(Math.min(FIRST_RETRY * 2 ** this.failures++, LONGEST_RETRY));
  }

  private schedule(delay: number): void {
    this.cancelTimer?.();
    this.cancelTimer = this.parts.clock.after(delay, () => void this.syncNow());
  }
}
