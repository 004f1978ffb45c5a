import type { Database, DatabaseEvents } from './database.js';
import { openInWorker } from './worker-database.js';

/** A database that is being opened. It uses no Angular, so that the opening can begin before Angular has loaded. */
export class DatabaseOpening {
  readonly database: Promise<Database>;
  isOutdated = false;
  /** The progress of the upgrade, from 0 to 1, if the stored data needs one. */
  upgraded: number | undefined;
  /** Called whenever one of the two fields above changes. */
  onChange: (() => void) | undefined;

  constructor(open: (events: DatabaseEvents) => Promise<Database>) {
    this.database = open({
      outdated: () => {
        this.isOutdated = true;
        this.onChange?.();
      },
      upgrading: (share) => {
        this.upgraded = share;
        this.onChange?.();
      },
    });
  }
}

let opening: DatabaseOpening | undefined;

/** Begins to open the app's database, unless that has begun already, and to read the campaign that will be shown. */
export function openAppDatabase(campaign?: string): DatabaseOpening {
  return (opening ??= new DatabaseOpening((events) => openInWorker(events, campaign)));
}
