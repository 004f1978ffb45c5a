import { effect } from '@angular/core';

/** Keeps the screen on while `wanted` holds. Plain http pages and power-saving phones refuse, which is no error. */
export function keepAwake(wanted: () => boolean): void {
  effect((onCleanup) => {
    if (!wanted() || !('wakeLock' in navigator)) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const release = (): void => void lock?.then((held) => held?.release());
    // The browser lets go whenever the page is hidden.
    const request = (): void => {
      release();
      if (!document.hidden) lock = navigator.wakeLock.request('screen').catch(() => undefined);
    };
    request();
    document.addEventListener('visibilitychange', request);
    onCleanup(() => {
      document.removeEventListener('visibilitychange', request);
      release();
    });
  });
}
