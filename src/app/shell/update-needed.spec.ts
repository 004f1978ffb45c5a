import { TestBed } from '@angular/core/testing';
import { SwUpdate } from '@angular/service-worker';
import { Subject } from 'rxjs';
import { UpdateNeeded } from './update-needed.js';

describe('the notice of an app that is behind its campaign', () => {
  function show(isEnabled: boolean, state: string) {
    const checkForUpdate = jasmine.createSpy().and.resolveTo(false);
    const worker = { isEnabled, checkForUpdate, versionUpdates: new Subject(), unrecoverable: new Subject() };
    TestBed.resetTestingModule().configureTestingModule({
      providers: [{ provide: SwUpdate, useValue: worker }],
    });
    const fixture = TestBed.createComponent(UpdateNeeded);
    fixture.componentRef.setInput('session', { sync: { status: () => ({ state }) } });
    const offersReload = () => (
      fixture.detectChanges(),
      fixture.nativeElement.querySelector('button') !== null
    );
    return { worker, offersReload };
  }

  it('looks for the update, and offers a reload only once that is downloaded', () => {
    const { worker, offersReload } = show(true, 'online');
    expect([offersReload(), worker.checkForUpdate.calls.count()]).toEqual([false, 1]);
    worker.versionUpdates.next({ type: 'VERSION_READY' });
    expect(offersReload()).toBeTrue();
  });

  it('offers a reload without a service worker only while the server answers', () =>
    expect(['offline', 'online'].map((state) => show(false, state).offersReload())).toEqual([false, true]));
});
