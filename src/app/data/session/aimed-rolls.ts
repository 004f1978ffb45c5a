import { computed, signal } from '@angular/core';
import { descendingTimeKey, entriesOf, mergeRollRows } from '../storage/roll-rows.js';
import type { RollRow } from '../storage/rows.js';
import type { RollLog } from './roll-log.js';

/** More rolls than a long fight has. */
const MOST_ROLLS = 1000;

/** A phone that is offline stamps its rolls by its own clock, which may be behind. */
const CLOCK_MARGIN = 3_600_000;

/** The rolls since a fight began that have targets or answer such a roll, newest first. */
export class AimedRolls {
  private readonly rows = signal<readonly RollRow[]>([]);
  readonly entries = computed(() =>
    this.rows()
      .flatMap(entriesOf)
      .filter(({ refused }) => !refused),
  );
  /** Until then, a save that has been rolled may seem to be missing. */
  readonly isLoaded = signal(false);
  readonly close: () => void;

  private readonly campaign: string;

  /** The caller must close it. */
  constructor({ db: { rolls }, campaign }: RollLog, since: number) {
    this.campaign = campaign;
    this.close = rolls.watch((rows) => this.take(rows));
    const before = descendingTimeKey(since - CLOCK_MARGIN);
    void rolls.find({ where: { campaign }, orderBy: ['age'], before, limit: MOST_ROLLS }).then((rows) => {
      this.take(rows);
      this.isLoaded.set(true);
    });
  }

  private take(rows: readonly RollRow[]): void {
    const aimed = rows.filter(
      ({ campaign, change: { payload } }) =>
        campaign === this.campaign && (payload['aim'] ?? payload['resists']),
    );
    if (aimed.length > 0) this.rows.update((known) => mergeRollRows(known, aimed, 'age', MOST_ROLLS));
  }
}
