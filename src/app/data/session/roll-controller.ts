import { signal } from '@angular/core';
import type { LoggedRoll } from '../../../domain/campaign/rolls/logged-roll.js';
import {
  usualVisibility,
  type RollRequest,
  type RollSource,
  type Visibility,
} from '../../../domain/campaign/rolls/roll-request.js';
import type { Character } from '../../../domain/campaign/sheet/character-kind.js';
import { ok, type Result } from '../../../domain/result.js';
import { adjustRoll } from '../../../domain/rulesets/adjust.js';
import { rollWith, type Roll } from '../../../domain/rulesets/roll.js';
import type { Settings } from '../../../domain/rulesets/ruleset.js';
import { secureRandom } from '../../../secure-random.js';
import { readPreference, writePreference } from '../../device/preference.js';

type Log = (request: RollRequest, roll: Roll, source: RollSource) => Promise<Result<LoggedRoll>>;

/** Makes the user's rolls for every screen, and holds the next roll's settings and the latest result. */
export class RollController {
  /** These adjustments apply to the next roll only. */
  readonly adjustments = signal<Settings>({});
  readonly usesRealDice = signal(false);
  /** The roll whose real dice are being entered. */
  readonly entering = signal<RollRequest | undefined>(undefined);
  /** The user's latest roll, set once it is stored. */
  readonly latest = signal<LoggedRoll | undefined>(undefined);

  private readonly choices = signal<Readonly<Record<string, Visibility>>>({});

  constructor(
    private readonly campaign: string,
    private readonly log: Log,
  ) {}

  /**
   * The choice is persisted, so that a reload never turns a run of private rolls public. Each secret NPC has
   * its own setting.
   */
  visibilityFor(character: Character | undefined): Visibility {
    const key = this.visibilityKey(character);
    const choice = this.choices()[key] ?? readPreference(key) ?? usualVisibility(character);
    return choice === 'public' ? 'public' : 'private';
  }

  toggleVisibility(character: Character | undefined): void {
    const key = this.visibilityKey(character);
    const next = this.visibilityFor(character) === 'public' ? 'private' : 'public';
    this.choices.update((choices) => ({ ...choices, [key]: next }));
    writePreference(key, next);
  }

  private visibilityKey(character: Character | undefined): string {
    return `visibility.${character?.audience === 'gm' ? character.id : this.campaign}`;
  }

  /** Rolls, or starts asking for real dice. Returns the adjustments that did not apply to these dice. */
  async roll(request: RollRequest): Promise<Result<Settings>> {
    const wanted = this.adjustments();
    // `adjustRoll` also validates a repeated roll, whose definition may come from any device.
    const adjusted = adjustRoll(request.definition, { ...request.definition.adjustments, ...wanted });
    if (!adjusted.ok) return adjusted;
    const definition = adjusted.value;
    const unused = Object.entries(wanted).filter(([key]) => definition.adjustments?.[key] === undefined);
    if (this.usesRealDice()) {
      this.entering.set({ ...request, definition });
    } else {
      const stored = await this.store(
        { ...request, definition },
        rollWith(definition, secureRandom),
        'device',
      );
      if (!stored.ok) return stored;
    }
    return ok(Object.fromEntries(unused));
  }

  enter(request: RollRequest, roll: Roll): Promise<Result<LoggedRoll>> {
    return this.store(request, roll, 'entered');
  }

  private async store(request: RollRequest, roll: Roll, source: RollSource): Promise<Result<LoggedRoll>> {
    const spent = this.adjustments();
    // Clear the adjustments before saving, so that a quick second tap does not get the bonus too.
    if (Object.keys(spent).length > 0) this.adjustments.set({});
    const logged = await this.log(request, roll, source);
    if (logged.ok) this.latest.set(logged.value);
    else this.adjustments.set(spent);
    return logged;
  }
}
