import { inject } from '@angular/core';
import { DeviceStorage } from '../storage/device-storage.js';
import { ENVIRONMENT } from '../sync/browser-environment.js';
import { Backups } from './backups.js';
import { Campaigns } from './campaigns.js';

export function injectBackups(): Promise<Backups> {
  const [campaigns, environment] = [inject(Campaigns), inject(ENVIRONMENT)];
  return inject(DeviceStorage).database.then((db) => new Backups(db, campaigns, environment));
}
