import * as z from 'zod/mini';
import { requireThat } from '../../changes/admission.js';
import type { CampaignState } from '../../changes/campaign-state.js';
import { edits, RETRACTION, type Size } from '../../changes/change-type.js';
import { idSchema } from '../../changes/change.js';
import type { Draft } from '../../changes/command.js';
import type { Definition, FoldStep } from '../../changes/definition.js';
import type { Entity } from '../../changes/entity.js';
import { hashText } from '../../changes/hash.js';
import { requireOwnKey } from '../../changes/short-key.js';
import { applyOnce } from '../../idempotency.js';
import {
  changeVitals,
  countersAfter,
  NO_VITALS,
  vitalsChangeSchema,
  type Vitals,
  type VitalsChange,
} from '../../vitals.js';
import { dependsOnCharacter, needOwnCharacter, type Character } from './character-kind.js';

export const MAX_COUNTERS = 32;
export const MAX_CONDITIONS = 50;

const types = {
  'vitals.changed': edits(
    // `encounter` is the encounter whose history lists this change.
    { character: idSchema, encounter: z.optional(idSchema), change: vitalsChangeSchema },
    // Vitals have no creation change, so two devices can write a character's first vitals concurrently.
    { needsNoCreation: true },
  ),
  'vitals.retracted': RETRACTION,
};

/** A character's hit points and counters, which last from fight to fight. */
export interface CharacterVitals extends Entity {
  readonly character: string;
  readonly vitals: Vitals;
}

declare module '../../changes/entity.js' {
  interface Kinds {
    vitals: { entity: CharacterVitals; types: typeof types };
  }
}

export const vitalsKind: Definition<'vitals'> = {
  noun: 'hit points',
  types,
  isReplayed: true,
  dependsOn: dependsOnCharacter,
  canUndo: true,
  fold: foldVitals,
  sizes: ({ vitals }) => sizesOfVitals(vitals),
  copyWithCharacter: ({ state }, { from, to, audience }) =>
    copyVitals(vitalsOf(state, from), { id: to, audience }),
  checkRights(admission, { type, payload }) {
    const { character } = type === 'vitals.changed' ? payload : admission.need('vitals');
    requireThat(
      admission.change.entity === vitalsIdOf(character),
      'Those are another character’s hit points.',
    );
    // A former owner of the character can still undo their own changes.
    if (type === 'vitals.retracted') return [admission.need('character', character).audience];
    if ('key' in payload.change) requireOwnKey(admission, payload.change.key);
    return [needOwnCharacter(admission, character).audience];
  },
  /** Counters are added up once at the end, since copying them for each change would take quadratic time. */
  foldAll(steps) {
    const countings: VitalsChange[] = [];
    const value = steps.reduce<CharacterVitals | undefined>((before, step) => {
      const { type, payload } = step.parsed;
      if (type !== 'vitals.changed') return before;
      const { change } = payload;
      if (!('counter' in change)) {
        const after = foldVitals(before, step);
        // A rest lowers a counter, unless it repeats one that has been counted.
        if (after?.vitals.rested !== before?.vitals.rested) countings.push(change);
        return after;
      }
      const present = foldVitals(before, { ...step, retracted: true }) as CharacterVitals;
      if (step.retracted) return present;
      const vitals = applyOnce(present.vitals, 'key' in change ? change.key : undefined, (same) => {
        countings.push(change);
        return same;
      });
      return { ...present, vitals };
    }, undefined);
    return (
      value && { ...value, vitals: { ...value.vitals, counters: countersAfter(value.vitals, countings) } }
    );
  },
};

function foldVitals(
  value: CharacterVitals | undefined,
  { change, parsed, retracted }: FoldStep<'vitals'>,
): CharacterVitals | undefined {
  if (parsed.type === 'vitals.retracted') return value;
  const { entity: id, audience, stamp: created } = change;
  const present = value ?? { id, audience, created, character: parsed.payload.character, vitals: NO_VITALS };
  return retracted ? present : { ...present, vitals: changeVitals(present.vitals, parsed.payload.change) };
}

export function sizesOfVitals(vitals = NO_VITALS): Size[] {
  return [
    [Object.keys(vitals.counters).length, MAX_COUNTERS, 'counters on one character'],
    [vitals.conditions?.length ?? 0, MAX_CONDITIONS, 'lasting conditions on one character'],
  ];
}

export function vitalsIdOf(character: string): string {
  return hashText(`vitals:${character}`);
}

export function vitalsOf(state: CampaignState, characterId: string): Vitals {
  return state.get('vitals', vitalsIdOf(characterId))?.vitals ?? NO_VITALS;
}

export function vitalsDraft(
  { id: character, audience }: Pick<Character, 'id' | 'audience'>,
  change: VitalsChange,
  encounter?: string,
): Draft {
  return {
    entity: vitalsIdOf(character),
    audience,
    type: 'vitals.changed',
    payload: { character, encounter, change },
  };
}

/** The changes that give another character the same vitals. */
function copyVitals(vitals: Vitals, to: Pick<Character, 'id' | 'audience'>): Draft[] {
  const { maximum = 0, damage, temporary, defence, initiative, counters, successes, failures } = vitals;
  const changes: VitalsChange[] = [
    { op: 'maximum', amount: maximum },
    { op: 'damage', amount: damage },
    { op: 'temporary', amount: temporary },
    ...Object.entries(counters).map(([counter, amount]) => ({ op: 'count', counter, amount }) as const),
    ...(vitals.conditions ?? []).map((condition) => ({ op: 'condition', ...condition }) as const),
    ...(vitals.onset ? [{ op: 'onset', ...vitals.onset } as const] : []),
    ...(successes || failures ? [{ op: 'death-save', successes, failures } as const] : []),
    ...(defence || initiative ? [{ op: 'describe', defence, initiative } as const] : []),
  ];
  return changes
    .filter((each) => !('amount' in each) || each.amount > 0)
    .map((each) => vitalsDraft(to, each));
}
