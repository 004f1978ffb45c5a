import { Injectable, signal } from '@angular/core';
import { nanoid } from 'nanoid';
import type { RollRecord } from '../../../domain/campaign/rolls/roll-kind.js';
import { rollRecordOf } from '../../../domain/campaign/rolls/roll-record.js';
import { ok, type Result } from '../../../domain/result.js';
import { parseDice } from '../../../domain/rulesets/define.js';
import { rollWith } from '../../../domain/rulesets/roll.js';
import { secureRandom } from '../../../secure-random.js';
import { readPreference, writePreference } from '../../device/preference.js';

export interface QuickRoll {
  readonly id: string;
  readonly record: RollRecord;
}

const KEY = 'loose-roll';

function remembered(): QuickRoll | undefined {
  try {
    return JSON.parse(readPreference(KEY) ?? '') as QuickRoll;
  } catch {
    return undefined;
  }
}

/** Rolls dice outside any campaign. Only the latest roll is kept, as a preference, without a database. */
@Injectable({ providedIn: 'root' })
export class QuickDice {
  readonly latest = signal(remembered());

  roll(text: string): Result<RollRecord> {
    const definition = parseDice(text);
    if (!definition.ok) return definition;
    const record = rollRecordOf(definition.value, rollWith(definition.value, secureRandom), Date.now());
    const roll = { id: nanoid(), record };
    writePreference(KEY, JSON.stringify(roll));
    this.latest.set(roll);
    return ok(record);
  }
}
