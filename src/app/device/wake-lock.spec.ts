import { signal } from '@angular/core';
import { TestBed } from '@angular/core/testing';
import { keepAwake } from './wake-lock.js';

describe('keeping the screen awake', () => {
  let locks, isAllowed, request;
  const wanted = signal(true);
  const held = () => locks.filter(({ released }) => !released).length;
  const settled = () => new Promise((resolve) => setTimeout(resolve));
  const tap = () => document.body.click();

  beforeEach(async () => {
    [locks, isAllowed] = [[], false];
    wanted.set(true);
    request = spyOn(navigator.wakeLock, 'request').and.callFake(async () => {
      if (!isAllowed) throw new DOMException('No gesture', 'NotAllowedError');
      const lock = { released: false, release: async () => void (lock.released = true) };
      locks.push(lock);
      return lock as WakeLockSentinel;
    });
    TestBed.runInInjectionContext(() => keepAwake(wanted));
    TestBed.tick();
    await settled();
    isAllowed = true;
  });

  it('asks again on a tap after a refusal, and not while it has the lock', async () => {
    for (let taps = 0; taps < 3; taps++) {
      tap();
      await settled();
    }
    expect([held(), request.calls.count()]).toEqual([1, 2]);
  });

  it('asks again after the browser has let go, and keeps only one lock', async () => {
    tap();
    await settled();
    await locks[0].release();
    document.dispatchEvent(new Event('visibilitychange'));
    tap();
    await settled();
    expect(held()).toBe(1);
  });

  it('lets go of a lock that arrives when it is no longer wanted, and asks no more', async () => {
    tap();
    wanted.set(false);
    TestBed.tick();
    tap();
    await settled();
    expect([locks.length, held()]).toEqual([1, 0]);
  });
});
