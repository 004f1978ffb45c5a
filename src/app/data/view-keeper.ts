import { signal } from '@angular/core';
import { CampaignState, viewKey } from '../../domain/campaign/campaign-state.js';
import { kindOf } from '../../domain/campaign/change.js';
import type { Kind, View } from '../../domain/campaign/entities.js';
import { FOLD_VERSION, foldEntity } from '../../domain/campaign/fold.js';
import { VIEW_TABLES, type Database, type ViewTable } from './database.js';
import { Queue } from './queue.js';
import type { ChangeRow, ViewRow } from './rows.js';

const TABLE_OF_KIND = new Map<string, ViewTable>([
  ['character', 'characters'],
  ['skillGroup', 'skillGroups'],
  ['skill', 'skills'],
  ['encounter', 'encounters'],
]);

/** The campaign's own records (itself, members, devices, invites, calls and strikes) share one collection. */
function tableOf(kind: string): ViewTable {
  return TABLE_OF_KIND.get(kind) ?? 'campaigns';
}

export function viewRowId(campaign: string, kind: string, entity: string): string {
  return `${campaign}/${viewKey(kind, entity)}`;
}

/** Keeps one campaign's views, in storage and in a signal, equal to the fold of its stored changes. */
export class ViewKeeper {
  private readonly current;
  readonly state;
  private readonly queue = new Queue();

  constructor(
    private readonly db: Database,
    private readonly campaign: string,
  ) {
    this.current = signal(new CampaignState(campaign));
    this.state = this.current.asReadonly();
  }

  followOtherTabs(): void {
    for (const name of VIEW_TABLES) {
      this.db[name].watch((rows, { byAnotherTab }) => {
        const ids = rows.filter(({ campaign }) => campaign === this.campaign).map(({ id }) => id);
        // Read again, since this tab may have written a newer row while the message was under way.
        if (byAnotherTab && ids.length > 0)
          void this.queue.run(async () => this.show(await this.db[name].get(ids)));
      });
    }
  }

  async load(): Promise<void> {
    const where = { campaign: this.campaign };
    await this.queue.run(async () => {
      this.show((await Promise.all(VIEW_TABLES.map((name) => this.db[name].find({ where })))).flat());
    });
    await this.recover();
  }

  /** Catches up after a crash, or after an update that folds differently. */
  async recover(): Promise<void> {
    const key = `fold/${this.campaign}`;
    if ((await this.db.device.one(key))?.value === FOLD_VERSION) return this.refresh();
    await this.queue.run(async () => {
      const all = await this.db.changes.find({ where: { campaign: this.campaign }, orderBy: ['entity'] });
      await this.refold(all, () => this.db.device.put({ id: key, value: FOLD_VERSION }));
    });
  }

  /** Folds every entity that has a change which its view does not show yet. */
  refresh(): Promise<void> {
    return this.queue.run(async () => {
      const rows = await this.db.changes.find({ where: { campaign: this.campaign, folded: 'no' } });
      await this.refold(rows, () => this.markFolded(rows));
    });
  }

  private async refold(rows: readonly ChangeRow[], done: () => Promise<void>): Promise<void> {
    const entities = new Map(
      rows.map((row) => [viewRowId(row.campaign, kindOf(row.change), row.entity), row]),
    );
    const folded = new Map<string, ViewRow>();
    const fold = async (id: string): Promise<ViewRow> => {
      const row = { id, campaign: this.campaign, view: await this.foldOf(entities.get(id) as ChangeRow) };
      folded.set(id, row);
      return row;
    };
    try {
      for (const name of VIEW_TABLES) {
        const ids = [...entities].filter(([, row]) => tableOf(kindOf(row.change)) === name).map(([id]) => id);
        await this.db[name].update(ids, (_, id) => fold(id));
      }
      await done();
    } catch {
      // The changes are safe, and stay marked for the next try. Their views show meanwhile.
      await Promise.all([...entities.keys()].map(fold));
    }
    this.show([...folded.values()]);
  }

  private async foldOf({ entity, change }: ChangeRow): Promise<View> {
    const kind = kindOf(change);
    const rows = await this.db.changes.find({ where: { campaign: this.campaign, entity } });
    const changes = rows.filter((row) => row.status !== 'refused' && kindOf(row.change) === kind);
    return foldEntity(
      kind as Kind,
      entity,
      changes.map((row) => row.change),
    );
  }

  private markFolded(rows: readonly ChangeRow[]): Promise<void> {
    const wasRefused = new Map(rows.map(({ id, status }) => [id, status === 'refused']));
    return this.db.changes.update([...wasRefused.keys()], (row, id) =>
      row && (row.status === 'refused') === wasRefused.get(id) ? { ...row, folded: 'yes' } : undefined,
    );
  }

  private show(rows: readonly ViewRow[]): void {
    if (rows.length > 0) this.current.update((state) => state.with(rows.map(({ view }) => view)));
  }
}
