import { inject } from '@angular/core';
import { Backups } from './backups.js';
import { ENVIRONMENT } from '../sync/browser-environment.js';
import { Campaigns } from './campaigns.js';
import { DeviceStorage } from '../storage/device-storage.js';

export function injectBackups(): Promise<Backups> {
  const [campaigns, environment] = [inject(Campaigns), inject(ENVIRONMENT)];
  return inject(DeviceStorage).database.then((db) => new Backups(db, campaigns, environment));
}
