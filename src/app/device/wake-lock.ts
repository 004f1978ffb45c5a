import { effect } from '@angular/core';

/**
 * The browser releases the lock whenever the page is hidden. WebKit grants the first lock only during a user
 * gesture, which a page that was just reloaded has not had.
 */
const RETRY_EVENTS = ['visibilitychange', 'click'];

/** Keeps the screen on while `wanted` is true. A refusal, as in power-saving mode, is ignored. */
export function keepAwake(wanted: () => boolean): void {
  effect((onCleanup) => {
    if (!wanted() || !('wakeLock' in navigator)) return;
    const finished = new AbortController();
    let held: WakeLockSentinel | undefined;
    const isHeld = (): boolean => held?.released === false;
    const request = async (): Promise<void> => {
      if (document.hidden || isHeld()) return;
      const lock = await navigator.wakeLock.request('screen').catch(() => undefined);
      if (finished.signal.aborted || isHeld()) await lock?.release();
      else held = lock;
    };
    void request();
    for (const type of RETRY_EVENTS)
      document.addEventListener(type, () => void request(), { capture: true, signal: finished.signal });
    onCleanup(() => {
      finished.abort();
      void held?.release();
    });
  });
}
