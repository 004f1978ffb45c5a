import * as z from 'zod/mini';
import type { Size } from '../../changes/change-type.js';
import { flag, MAX_NOTES_LENGTH, name, text } from '../../changes/fields.js';
import { looseName } from '../../changes/names.js';
import { damagePart, damageType, forcedSave, MAX_DAMAGE_PARTS, MAX_EXTRAS } from '../sheet/skill-details.js';

export const MAX_ACTIONS_IN_CREATURE = 60;
export const MAX_RESISTANCES = 40;
export const MAX_LINE_LENGTH = 300;
export const USUAL_LEGENDARY_ACTIONS = 3;
const MAX_ABILITIES = 12;

/** The parts of a stat block, in the order in which they are shown. */
export const SECTIONS = ['action', 'bonus', 'reaction', 'legendary', 'trait'] as const;

export type Section = (typeof SECTIONS)[number];

/** An action or trait. One that has only a name and a text is read, and not rolled. */
export const creatureAction = z.strictObject({
  section: z.enum(SECTIONS),
  name,
  /** The printed line after the name. */
  text: text(MAX_NOTES_LENGTH),
  /** The roll to hit, such as `1d20+4`, `4D+2` or `d100!+55`. */
  roll: z.optional(text(200)),
  /** What every hit deals. Without a roll to hit, it is what a failed save takes. */
  damage: z.optional(z.array(damagePart)),
  /** Damage that the GM may add to a hit. With `replaces`, it takes the place of the first part. */
  extras: z.optional(z.array(z.strictObject({ name, ...damagePart.shape, replaces: flag }))),
  save: z.optional(forcedSave),
  /** For an attack whose hit also forces a save: what a failed save takes. */
  saveDamage: z.optional(z.array(damagePart)),
  /** A recharge has one use, and `from` is the lowest face of a d6 that gives it back. */
  uses: z.optional(
    z.strictObject({ count: z.int(), per: z.enum(['day', 'rest', 'recharge']), from: z.optional(z.int()) }),
  ),
  /** How many legendary actions it takes, if that is more than one. */
  cost: z.optional(z.int()),
});

export type CreatureAction = z.infer<typeof creatureAction>;

export const RESISTANCE_EFFECTS = ['resistant', 'immune', 'vulnerable'] as const;

const resistance = z.strictObject({
  type: damageType,
  effect: z.enum(RESISTANCE_EFFECTS),
  /** The case in which it holds, such as "from nonmagical attacks". Without one it always holds. */
  when: z.optional(text(MAX_LINE_LENGTH)),
});

export type Resistance = z.infer<typeof resistance>;

const byAbility = z.record(text(40), z.int());
const line = text(MAX_LINE_LENGTH);

/** What a creature can have beside its hit points, defence, initiative, skills and actions. */
export const statBlockFigures = z.partial(
  z.strictObject({
    /** Its size and type, such as "Huge dragon". */
    type: line,
    /** Its challenge rating, such as "1/4", or its level. */
    challenge: text(10),
    speed: line,
    senses: line,
    languages: line,
    conditionImmunities: line,
    /** Scores by the ability's full name. */
    abilities: byAbility,
    /** Total bonuses by the ability's full name. A save that is left out is the ability's modifier. */
    saves: byAbility,
    resistances: z.array(resistance),
    legendaryActions: z.int(),
    /** What it rolls against damage, in a ruleset that has such a roll. */
    soak: text(200),
  }),
);

export type StatBlockFigures = z.infer<typeof statBlockFigures>;

export interface StatBlock extends StatBlockFigures {
  readonly actions?: readonly CreatureAction[];
}

/** Identifies an action within its creature, for edits made apart and for counting its uses. */
export function actionKeyOf({ section, name }: Pick<CreatureAction, 'section' | 'name'>): string {
  return `${section} ${looseName(name)}`.slice(0, MAX_ACTION_KEY);
}

export const MAX_ACTION_KEY = 100;

export function sizesOfFigures({ abilities = {}, saves = {}, resistances = [] }: StatBlockFigures): Size[] {
  return [
    [Math.max(Object.keys(abilities).length, Object.keys(saves).length), MAX_ABILITIES, 'abilities'],
    [resistances.length, MAX_RESISTANCES, 'resistances in a creature'],
  ];
}

export function sizesOfAction({ damage = [], saveDamage = [], extras = [] }: CreatureAction): Size[] {
  return [
    [Math.max(damage.length, saveDamage.length), MAX_DAMAGE_PARTS, 'parts in an action’s damage'],
    [extras.length, MAX_EXTRAS, 'extras on an action'],
  ];
}
