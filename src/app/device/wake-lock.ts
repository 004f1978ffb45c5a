import { effect } from '@angular/core';

/**
 * The browser lets go of the lock whenever the page is hidden. WebKit grants the first one only during a
 * gesture, which a page that was just reloaded has not had.
 */
const CHANCES_TO_ASK = ['visibilitychange', 'click'];

/** Keeps the screen on while `wanted` holds. Plain http pages and power-saving phones refuse, which is no error. */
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
    for (const type of CHANCES_TO_ASK)
      document.addEventListener(type, () => void request(), { capture: true, signal: finished.signal });
    onCleanup(() => {
      finished.abort();
      void held?.release();
    });
  });
}
