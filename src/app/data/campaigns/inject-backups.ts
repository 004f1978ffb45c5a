import { inject } from '@angular/core';
import { Backups } from './backups.js';
import { SURROUNDINGS } from '../sync/browser-environment.js';
import { Campaigns } from './campaigns.js';
import { DeviceStorage } from '../storage/device-storage.js';

export function injectBackups(): Promise<Backups> {
  const [campaigns, surroundings] = [inject(Campaigns), inject(SURROUNDINGS)];
  return inject(DeviceStorage).database.then((db) => new Backups(db, campaigns, surroundings));
}
