import { computed, signal } from '@angular/core';
import type { Chip } from '../../../domain/campaign/modifiers/chips.js';
import type { LoggedRoll } from '../../../domain/campaign/rolls/logged-roll.js';
import type { RollRecord } from '../../../domain/campaign/rolls/roll-kind.js';
import {
  usualVisibility,
  type Aiming,
  type RollRequest,
  type RollSource,
  type Visibility,
} from '../../../domain/campaign/rolls/roll-request.js';
import type { Character } from '../../../domain/campaign/sheet/character-kind.js';
import { canonicalJson } from '../../../domain/changes/hash.js';
import { andThen, ok, type Result } from '../../../domain/result.js';
import { adjustRoll } from '../../../domain/rulesets/adjust.js';
import { rollWith, type Roll } from '../../../domain/rulesets/roll.js';
import type { Settings } from '../../../domain/rulesets/ruleset.js';
import { secureRandom } from '../../../secure-random.js';
import { readPreference, writePreference } from '../../device/preference.js';

export interface RollParts {
  log(request: RollRequest, roll: Roll, source: RollSource): Promise<Result<LoggedRoll>>;
  withChips(request: RollRequest): Result<RollRequest>;
  /** Resolves once the actions that are under way have been stored. */
  idle(): Promise<void>;
}

/** Makes the user's rolls for every screen, and holds the next roll's settings and the latest result. */
export class RollController {
  /** These adjustments apply to the next roll only. */
  readonly adjustments = signal<Settings>({});
  readonly usesRealDice = computed(
    () => this.realDice() ?? readPreference(`real-dice.${this.campaign}`) === 'true',
  );
  /** The roll whose real dice are being entered. */
  readonly entering = signal<RollRequest | undefined>(undefined);
  /** The user's latest roll, set once it is stored. */
  readonly latest = signal<LoggedRoll | undefined>(undefined);

  /** An earlier roll that the user has brought back from the log, to roll its damage. */
  readonly recalled = signal<LoggedRoll | undefined>(undefined);
  /** The totals so far of the latest roll that was asked for several times. */
  readonly series = signal<readonly number[]>([]);

  /** Whether the latest roll came from a screen that shows its result itself. */
  isLatestShown = false;
  /** By the id of a character or combatant: whom it aims at. */
  private readonly aimings = signal<Readonly<Record<string, Aiming>>>({});
  /** Resolves the call of `rollAsGiven` that waits for real dice. */
  private entered: ((roll: LoggedRoll | undefined) => void) | undefined;
  private readonly aimedHere = new Set<string>();
  private seriesLength = 1;
  private hasEntered = false;
  private readonly realDice = signal<boolean | undefined>(undefined);
  private readonly choices = signal<Readonly<Record<string, Visibility>>>({});

  constructor(
    private readonly campaign: string,
    private readonly parts: RollParts,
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

  setRealDice(isOn: boolean): void {
    this.realDice.set(isOn);
    writePreference(`real-dice.${this.campaign}`, `${isOn}`);
  }

  /** The targets are remembered through a reload for the last to choose some, who is usually the only one. */
  aimingOf(roller: string): Aiming {
    const [last, ...targets] = readPreference(`targets.${this.campaign}`)?.split(' ') ?? [];
    return this.aimings()[roller] ?? { targets: last === roller ? targets : [] };
  }

  aim(roller: string, aiming: Aiming): void {
    this.aimings.update((aimings) => ({ ...aimings, [roller]: aiming }));
    writePreference(`targets.${this.campaign}`, [roller, ...aiming.targets].join(' '));
  }

  /** Whether an aimed roll was made on this device since the campaign was opened. */
  hasRolled({ aim }: RollRecord): boolean {
    return this.aimedHere.has(canonicalJson(aim));
  }

  /** Switches one of the chips that are kept with the aim, and not on a sheet. */
  switchChip(roller: string, { key, on }: Chip): void {
    const aiming = this.aimingOf(roller);
    this.aim(roller, { ...aiming, chips: { ...aiming.chips, [key]: !on } });
  }

  /** The request as it would be rolled now: with the next roll's adjustments, and its character's chips. */
  prepare(request: RollRequest): Result<RollRequest> {
    // `adjustRoll` also validates a repeated roll, whose definition may come from any device.
    const adjusted = adjustRoll(request.definition, {
      ...request.definition.adjustments,
      ...this.adjustments(),
    });
    const aiming = request.character && this.aimingOf(request.character.id);
    return andThen(adjusted, (definition) => this.parts.withChips({ aiming, ...request, definition }));
  }

  /** Rolls, or starts asking for real dice. Returns the adjustments that did not apply to these dice. */
  async roll(asked: RollRequest, times = 1): Promise<Result<Settings>> {
    // A chip that was switched an instant ago must count, and one that the last roll used up must not.
    await this.parts.idle();
    const prepared = this.prepare(asked);
    if (!prepared.ok) return prepared;
    const request = prepared.value;
    const unused = Object.entries(this.adjustments()).filter(
      ([key]) => request.definition.adjustments?.[key] === undefined,
    );
    this.seriesLength = times;
    this.isLatestShown = false;
    if (this.series().length > 0) this.series.set([]);
    if (this.usesRealDice()) this.entering.set(request);
    else
      for (let count = 0; count < times; count++) {
        const stored = await this.store(request, rollWith(request.definition, secureRandom), 'device');
        if (!stored.ok) return stored;
      }
    return ok(Object.fromEntries(unused));
  }

  /**
   * Rolls a request without the next roll's adjustments, for a screen that shows the result itself. With real
   * dice it waits until they are entered, and gives `undefined` if the user leaves without entering them.
   */
  async rollAsGiven(asked: RollRequest): Promise<Result<LoggedRoll | undefined>> {
    await this.parts.idle();
    const request = this.parts.withChips(asked);
    if (!request.ok) return request;
    [this.seriesLength, this.isLatestShown] = [1, true];
    const rolled = rollWith(request.value.definition, secureRandom);
    const hasDice = rolled.dice.length > 0;
    if (!this.usesRealDice() || !hasDice) return this.log(request.value, rolled, 'device');
    this.entering.set(request.value);
    return ok(await new Promise<LoggedRoll | undefined>((resolve) => (this.entered = resolve)));
  }

  async enter(request: RollRequest, roll: Roll): Promise<Result<LoggedRoll>> {
    const logged = await (this.entered
      ? this.log(request, roll, 'entered')
      : this.store(request, roll, 'entered'));
    this.hasEntered = logged.ok;
    return logged;
  }

  /** Goes on to the next roll of a series, unless the user has left without entering this one. */
  stopEntering(): void {
    const goesOn = this.hasEntered && this.seriesLength > Math.max(1, this.series().length);
    this.entered?.(this.hasEntered ? this.latest() : undefined);
    [this.hasEntered, this.entered] = [false, undefined];
    this.entering.update((request) => (goesOn && request ? { ...request } : undefined));
  }

  private async log(request: RollRequest, roll: Roll, source: RollSource): Promise<Result<LoggedRoll>> {
    // The log shows a roll before this call returns with its id, so the roll is known by its aim.
    if (request.aim) this.aimedHere.add(canonicalJson(request.aim));
    const logged = await this.parts.log(request, roll, source);
    if (logged.ok) this.recalled.set(undefined);
    if (logged.ok) this.latest.set(logged.value);
    return logged;
  }

  private async store(request: RollRequest, roll: Roll, source: RollSource): Promise<Result<LoggedRoll>> {
    const spent = this.adjustments();
    // Clear the adjustments before saving, so that a quick second tap does not get the bonus too.
    if (Object.keys(spent).length > 0) this.adjustments.set({});
    const logged = await this.log(request, roll, source);
    if (!logged.ok) this.adjustments.set(spent);
    // Several targets are chosen for one spell or blast, and would be wrong for whatever is rolled next.
    if (logged.ok && request.character && (request.aim?.targets.length ?? 0) > 1)
      this.aim(request.character.id, { targets: [] });
    if (logged.ok && this.seriesLength > 1) this.series.update((totals) => [...totals, roll.total]);
    return logged;
  }
}
