import { TestBed } from '@angular/core/testing';
import { SwUpdate } from '@angular/service-worker';
import { NEVER } from 'rxjs';
import { AppUpdate } from './app-update.js';

describe('repairing a broken app', () => {
  for (const outcome of ['resolve', 'reject']) {
    it(`reloads only after the check for an update has ended (${outcome})`, async () => {
      let finish;
      const checkForUpdate = () => new Promise((resolve, reject) => (finish = { resolve, reject }[outcome]));
      const useValue = { versionUpdates: NEVER, unrecoverable: NEVER, checkForUpdate };
      TestBed.configureTestingModule({ providers: [{ provide: SwUpdate, useValue }] });
      const update = TestBed.inject(AppUpdate);
      const reload = spyOn(update, 'reload');

      const repaired = update.repair();
      await new Promise((resolve) => setTimeout(resolve));
      expect(reload).not.toHaveBeenCalled();
      finish();
      await repaired;
      expect(reload).toHaveBeenCalledTimes(1);
    });
  }
});
