import { canRead, type Actor, type Audience } from '../../src/domain/campaign/audience.js';

interface Listener {
  readonly reader: Actor;
  hint(): void;
}

/** Tells connected devices to pull. Even that would betray a secret, so it goes only to the audience. */
export class Hints {
  private readonly listeners = new Map<string, Set<Listener>>();

  /** Returns the way to stop listening. */
  listen(campaign: string, listener: Listener): () => void {
    const listeners = this.listeners.get(campaign) ?? new Set();
    this.listeners.set(campaign, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.listeners.delete(campaign);
    };
  }

  announce(campaign: string, audiences: readonly Audience[]): void {
    for (const listener of this.listeners.get(campaign) ?? []) {
      if (audiences.some((audience) => canRead(listener.reader, audience))) listener.hint();
    }
  }
}
