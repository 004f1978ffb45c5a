import { inject, Injectable, signal } from '@angular/core';
import { nanoid } from 'nanoid';
import { rollRecordOf } from '../../domain/campaign/commands/roll-draft.js';
import type { RollRecord } from '../../domain/campaign/commands/rolls.js';
import { ok, type Result } from '../../domain/result.js';
import { parseDice } from '../../domain/rulesets/define.js';
import { rollWith } from '../../domain/rulesets/roll.js';
import { secureRandom } from '../../secure-random.js';
import { DeviceStorage } from './device-storage.js';
import { reportingFailure } from './saving.js';

export interface LooseRoll {
  readonly id: string;
  readonly record: RollRecord;
}

const KEY = 'loose-roll';

/** Rolls outside any campaign. Only the latest is kept, and like any roll it shows once it is stored. */
@Injectable({ providedIn: 'root' })
export class LooseDice {
  private readonly database = inject(DeviceStorage).database;

  readonly latest = signal<LooseRoll | undefined>(undefined);

  async load(): Promise<void> {
    const row = await (await this.database).device.one(KEY);
    this.latest.update((latest) => latest ?? (row?.value as LooseRoll | undefined));
  }

  roll(text: string): Promise<Result<RollRecord>> {
    return reportingFailure(async () => {
      const definition = parseDice(text);
      if (!definition.ok) return definition;
      const record = rollRecordOf(definition.value, rollWith(definition.value, secureRandom), Date.now());
      const value = { id: nanoid(), record };
      await (await this.database).device.put({ id: KEY, value });
      this.latest.set(value);
      return ok(record);
    });
  }
}
