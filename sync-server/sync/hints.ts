import { canRead, type Actor } from '../../src/domain/changes/audience.js';
import type { Notice, Watcher } from '../store/store.js';

/** Far more than a device has tabs. Past this limit the oldest socket, probably dead, is closed. */
export const SOCKETS_PER_DEVICE = 16;

export interface Socket {
  hint(): void;
  /** Closes the socket. The device then reconnects and is authenticated again. */
  drop(): void;
}

interface Listener {
  readonly reader: Actor;
  readonly device: string;
  /** The chain of devices that linked this device. Removing any of them can remove this device too. */
  readonly linkers: readonly string[];
  readonly socket: Socket;
}

/** Tells connected devices to pull. A hint reveals that a change exists, so only its audience gets one. */
export class Hints implements Watcher {
  private readonly listeners = new Map<string, Set<Listener>>();

  /** Returns a function that unsubscribes. */
  listen(campaign: string, listener: Listener): () => void {
    const listeners = this.listeners.get(campaign) ?? new Set();
    this.listeners.set(campaign, listeners.add(listener));
    const own = [...listeners].filter(({ device }) => device === listener.device);
    for (const surplus of own.slice(0, -SOCKETS_PER_DEVICE)) this.drop(campaign, surplus);
    return () => this.forget(campaign, listener);
  }

  onNotice(campaign: string, notice: Notice): void {
    for (const listener of this.listeners.get(campaign) ?? []) {
      const { reader, device, linkers, socket } = listener;
      if ('changed' in notice) {
        if ([campaign, reader.id, device, ...linkers].includes(notice.changed)) this.drop(campaign, listener);
      } else if (canRead(reader, notice.audience)) socket.hint();
    }
  }

  missed(): void {
    for (const campaign of this.listeners.keys()) this.onNotice(campaign, { changed: campaign });
  }

  private drop(campaign: string, listener: Listener): void {
    this.forget(campaign, listener);
    listener.socket.drop();
  }

  private forget(campaign: string, listener: Listener): void {
    const listeners = this.listeners.get(campaign);
    if (listeners?.delete(listener) && listeners.size === 0) this.listeners.delete(campaign);
  }
}
