import { computed, signal } from '@angular/core';
import { ROLL_LOG, type Change } from '../../domain/campaign/change.js';
import type { RollRecord } from '../../domain/campaign/commands/rolls.js';
import type { View } from '../../domain/campaign/entities.js';
import { loggedRollOf, type LoggedRoll } from '../../domain/campaign/logged-roll.js';
import type { Database } from './database.js';
import type { RollRow } from './rows.js';

export const LOG_PAGE = 50;

export interface LogEntry extends LoggedRoll {
  /** The server refused it, so nobody else has it. */
  readonly refused: boolean;
}

/** Text that sorts later times first. */
export function inverted(time: number): string {
  return `${Number.MAX_SAFE_INTEGER - Math.max(0, time)}`.padStart(16, '0');
}

export function rollFieldsOf(change: Change): Pick<RollRow, 'age' | 'character' | 'wallAge'> {
  const { id, stamp } = change;
  const { character, at = stamp }: Partial<RollRecord> = loggedRollOf(change)?.record ?? {};
  return { age: inverted(stamp) + id, character: character?.id ?? '', wallAge: inverted(at) + id };
}

// A row that has not changed keeps its entry, so the screen does not draw it again.
const entries = new WeakMap<RollRow, LogEntry[]>();

function entriesOf(row: RollRow): LogEntry[] {
  const logged = entries.has(row) ? undefined : loggedRollOf(row.change);
  if (logged) entries.set(row, [{ ...logged, refused: row.status === 'refused' }]);
  return entries.get(row) ?? [];
}

/** The newest rolls of a campaign. A roll appears here only once it is stored. */
export class RollLog {
  private readonly rows = signal<readonly RollRow[]>([]);
  private readonly wanted = signal(LOG_PAGE);

  readonly entries = computed(() => this.rows().slice(0, this.wanted()).flatMap(entriesOf));
  readonly hasOlder = computed(() => this.rows().length > this.wanted());

  constructor(
    private readonly db: Database,
    private readonly campaign: string,
  ) {
    db.rolls.watch((rows) => this.merge(rows.filter((row) => row.campaign === campaign)));
  }

  async load(): Promise<void> {
    this.merge(await this.page(this.wanted() + 1));
  }

  async showOlder(): Promise<void> {
    const older = await this.page(LOG_PAGE, this.rows().at(-1)?.age);
    this.wanted.update((wanted) => wanted + LOG_PAGE);
    this.merge(older);
  }

  /** The stamps that a new roll has to follow: the newest public one, and the newest of all. */
  async view(): Promise<View<'roll'>> {
    const where = { campaign: this.campaign, feed: 'rolls/all' } as const;
    const newest = await Promise.all([
      this.db.rolls.find({ where, orderBy: ['age'], limit: 1 }),
      this.page(1),
    ]);
    const stamps = Object.fromEntries(newest.flat().map(({ change }) => [change.audience, change.stamp]));
    return { kind: 'roll', id: ROLL_LOG, stamps };
  }

  private page(limit: number, after?: string): Promise<RollRow[]> {
    return this.db.rolls.find({ where: { campaign: this.campaign }, orderBy: ['age'], after, limit });
  }

  /** Keeps one row more than is shown, to know that there are older ones. */
  private merge(incoming: readonly RollRow[]): void {
    if (incoming.length === 0) return;
    const byId = new Map([...this.rows(), ...incoming].map((row) => [row.id, row]));
    this.rows.set([...byId.values()].sort((a, b) => (a.age < b.age ? -1 : 1)).slice(0, this.wanted() + 1));
  }
}
