import type { CampaignState } from '../../changes/campaign-state.js';
import { looseName } from '../../changes/names.js';
import type { Counter } from '../../rulesets/fight-rules.js';
import { TESTS, type RollKind, type RuleModifier } from '../../rulesets/play-rules.js';
import type { RollModifier, Ruleset } from '../../rulesets/ruleset.js';
import { countOf, type LastingCondition, type Vitals } from '../../vitals.js';
import { editionOf, rulesetOf } from '../roster/campaign-queries.js';
import type { FightTime } from '../sheet/vitals-commands.js';
import { chipSettingOf } from './chip-settings-kind.js';
import type { Modifier } from './modifier-kind.js';

export const ACTIONS = 'actions';

/** What the chips of one character depend on, beside its sheet. */
export interface Situation {
  readonly character: string;
  readonly vitals: Vitals;
  /** The effects on the character in the current fight, and its lasting conditions. */
  readonly effects: readonly LastingCondition[];
  /** Absent unless the character is in the current fight. */
  readonly time?: FightTime;
}

/** A modifier as it stands for a character now: a saved one, or one that the rules give. */
export interface Chip extends RollModifier, RuleModifier {
  readonly key: string;
  readonly on: boolean;
  readonly only?: string | null;
  readonly saved?: Modifier;
  /** For a chip that comes by itself: its cause. Switching it off holds for as long as this stays the same. */
  readonly during?: string;
  /** The chip is set by a button of its own, and is not switched. */
  readonly isChoice?: boolean;
  /** It comes from the target's condition, and is switched with the aim and not on the sheet. */
  readonly isTargets?: boolean;
}

/** A roll as a scope sees it. */
export interface ScopedRoll {
  readonly kind: RollKind;
  readonly name: string;
  /** The ids of its skill and group. */
  readonly ids: readonly (string | null | undefined)[];
  /** The roll follows its skill's own, as damage does, so a scope must name its kind. */
  readonly isFollowUp?: boolean;
}

export function modifiersOf(state: CampaignState, characterId: string): Modifier[] {
  return state.list('modifier').filter(({ character }) => character === characterId);
}

/** A character's chips, in the order in which their dice are rolled. */
export function chipsOf(state: CampaignState, situation: Situation): Chip[] {
  const { character, effects, time } = situation;
  const withSetting = (chip: Omit<Chip, 'on'>, cause: string): Chip => {
    const during = `${time?.encounter ?? ''} ${cause}`;
    return {
      ...chip,
      during,
      on: chip.isChoice === true || chipSettingOf(state, character, chip.key, during) !== 0,
    };
  };
  const saved = modifiersOf(state, character).flatMap((modifier): Chip[] => {
    const { id: key, name, value, scope, lifetime, on } = modifier;
    const chip = { key, name, value, ...scope, saved: modifier };
    if (lifetime !== 'effect') return [{ ...chip, on }];
    const effect = effects.find((each) => looseName(each.name) === looseName(name));
    return effect ? [withSetting(chip, effect.id)] : [];
  });
  const isReplaced = (name: string): boolean =>
    saved.some((chip) => (chip.on || chip.during) && looseName(chip.name) === looseName(name));
  const byRule = ruleChips(state, situation).filter(([{ name }]) => !isReplaced(name));
  const isCovered = (chip: Chip): boolean =>
    byRule.some(([{ name }]) => looseName(name) === looseName(chip.name));
  return [
    ...saved.filter((chip) => !isCovered(chip)),
    ...byRule.map(([chip, cause]) => withSetting(chip, cause)),
  ];
}

type CausedChip = [chip: Omit<Chip, 'on'>, cause: string];

function ruleChips(state: CampaignState, situation: Situation): CausedChip[] {
  const { fight, play } = rulesetOf(state);
  const isAutomatic = state.get('campaign', state.id)?.conditionsChangeRolls === true;
  const counters = fight.counters
    .filter(({ isChoice }) => isAutomatic || isChoice)
    .flatMap((each) => counterChip(state, each, situation));
  const byEffect = [
    ...fight.conditions.flatMap(({ name, modifier, yieldsTo }) =>
      modifier && !counters.some(([{ key }]) => key === yieldsTo) ? { name, ...modifier } : [],
    ),
    ...play.usualModifiers,
  ];
  const effects = (isAutomatic ? byEffect : []).flatMap((modifier): CausedChip[] => {
    const effect = situation.effects.find(({ name }) => looseName(name) === looseName(modifier.name));
    return effect ? [[{ ...modifier, key: modifier.name }, effect.id]] : [];
  });
  const actions = actionsOf(state, situation);
  const extra = actions > 1 && play.extraActions?.(actions - 1);
  return [
    ...effects,
    ...counters,
    ...(extra
      ? [[{ ...extra, key: ACTIONS, name: `${actions} actions`, isChoice: true }, ''] as CausedChip]
      : []),
  ];
}

function counterChip(state: CampaignState, counter: Counter, { vitals, time }: Situation): CausedChip[] {
  const { key, levels, briefLevel, isChoice } = counter;
  const value = countOf(vitals, key);
  const modifier = value > 0 && counter.modifierAt?.(value, editionOf(state));
  const until = value === briefLevel ? vitals.onset?.until : undefined;
  const hasPassed = until && (until.encounter !== time?.encounter || time.round > until.round);
  return modifier && !hasPassed
    ? [
        [
          { ...modifier, key, name: levels?.[value - 1] ?? counter.name, isChoice },
          `${value} ${vitals.onset?.id ?? ''}`,
        ],
      ]
    : [];
}

/** The number of actions goes back to one when the round changes. */
export function roundKeyOf({ time }: Situation): string {
  return time ? `${time.encounter} ${time.round}` : '';
}

export function actionsOf(state: CampaignState, situation: Situation): number {
  return Math.min(
    chipSettingOf(state, situation.character, ACTIONS, roundKeyOf(situation)) ?? 1,
    MAX_ACTIONS,
  );
}

export const MAX_ACTIONS = 6;

export function appliesTo(
  { play }: Ruleset,
  { kinds, only, saves }: Chip,
  { kind, name, ids, isFollowUp }: ScopedRoll,
): boolean {
  if (only && !ids.includes(only)) return false;
  // A scope of one skill or group takes whatever that skill rolls, even if it is not a test.
  if (kinds.length === 0) return only ? !isFollowUp : TESTS.includes(kind);
  return (
    kinds.includes(kind) ||
    kinds.includes(play.countsAs?.[kind] ?? kind) ||
    (kind === 'save' && saves?.test(name) === true)
  );
}
