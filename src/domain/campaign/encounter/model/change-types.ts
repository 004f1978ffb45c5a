import * as z from 'zod/mini';
import { MAX_DEFENCE_LENGTH, vitalsChangeSchema } from '../../../vitals.js';
import { idSchema } from '../../../changes/change.js';
import { flag, formula, MAX_NOTES_LENGTH, name, retraction, text } from '../../../changes/fields.js';

const combatant = idSchema;
const round = z.int().check(z.positive());
const count = z.int().check(z.nonnegative());
const notes = text(MAX_NOTES_LENGTH);
const turn = z.strictObject({ combatant: z.nullable(idSchema), round });

const ending = z.strictObject({
  anchor: idSchema,
  edge: z.enum(['start', 'end']),
  round,
  turns: z.optional(count),
  vacated: z.optional(z.strictObject({ initiative: z.optional(z.int()), before: z.optional(idSchema) })),
  passedIn: z.optional(round),
});

/** For everyone. */
export const publicPayloads = {
  /** Only one of the first format has its title here, where the players see it. */
  'encounter.opened': z.strictObject({ title: z.optional(name) }),
  'encounter.ended': z.strictObject({ ended: z.boolean() }),
  'encounter.turn-moved': z.strictObject({
    turn,
    /** Rises with every move, also backwards, so that a stale device cannot rewind a fight. */
    step: count,
    /** Part of the move, so that a stale one clears no initiatives either. */
    clears: flag,
    back: flag,
  }),
  'encounter.habit-told': z.strictObject({ rollsEachRound: z.boolean() }),
  'encounter.tie-ordered': z.strictObject({ combatant, before: idSchema }),
  'encounter.health-told': z.strictObject({ combatant, word: text(40) }),
};

/** For the GMs alone. */
export const secretPayloads = {
  'encounter.prepared': z.strictObject({ title: name, rollsEachRound: z.boolean() }),
  'encounter.planned': z.strictObject({ title: z.optional(name), rollsEachRound: flag, discarded: flag }),
  'encounter.combatant-described': z.strictObject({
    combatant,
    creature: z.optional(idSchema),
    /** A character of whom only the GMs know. */
    character: z.optional(idSchema),
    /** Those of one pack share an initiative. */
    pack: z.optional(z.nullable(idSchema)),
    notes: z.optional(notes),
    hidden: flag,
  }),
  'encounter.hiding-set': z.strictObject({ combatant, hidden: z.boolean() }),
  'encounter.vitals-changed': z.strictObject({ combatant, change: vitalsChangeSchema }),
  'encounter.ranked': z.strictObject({ ranking: z.array(idSchema) }),
  'encounter.turn-noted': z.strictObject({
    turn,
    /** The public step that this note goes with. */
    step: count,
    substep: count,
    clears: flag,
    back: flag,
    /** Where an undo goes back to, for the GMs and for everyone. */
    before: z.optional(z.strictObject({ turn, shown: turn })),
  }),
  'encounter.effect-timed': z.strictObject({
    id: idSchema,
    ends: ending,
    /** The step and substep of the move that ticked it, without which it does not count. */
    move: z.optional(z.tuple([count, count])),
  }),
  'encounter.fall-noted': z.strictObject({ combatant, fall: z.enum(['up', 'down', 'out']) }),
  'encounter.effect-shared': z.strictObject({ id: idSchema, shared: z.boolean() }),
};

/** For everyone or for the GMs, as the combatant or effect is public or hidden. */
const layeredPayloads = {
  'encounter.combatant-added': z.strictObject({
    combatant,
    name,
    character: z.optional(idSchema),
    /** From the prepared list, so it brings nobody back whom another device has brought and sent away. */
    once: flag,
  }),
  'encounter.combatant-renamed': z.strictObject({ combatant, name }),
  'encounter.combatant-removed': z.strictObject({ combatant }),
  'encounter.defeated-set': z.strictObject({ combatant, defeated: z.boolean() }),
  'encounter.initiative-set': z.strictObject({
    combatant,
    value: z.nullable(z.int()),
    /** It counts only where there is none yet, and given a round, only in that one. */
    fills: z.optional(z.union([z.literal(true), round])),
  }),
  'encounter.effect-added': z.strictObject({ combatant, id: idSchema, name, ends: z.optional(ending) }),
  'encounter.effect-extended': z.strictObject({ combatant, id: idSchema, rounds: count.check(z.lte(1000)) }),
  'encounter.effect-removed': z.strictObject({ combatant, id: idSchema }),
  'encounter.retracted': retraction,
};

const creature = z.strictObject({
  name,
  hitPoints: z.nullable(count),
  /** This and the other texts are empty where the creature has none. */
  hitDice: text(200),
  defence: text(MAX_DEFENCE_LENGTH),
  initiative: text(200),
  notes,
  skills: z.array(z.strictObject({ name, formula })),
});

export const fightPayloads = {
  ...publicPayloads,
  ...secretPayloads,
  ...layeredPayloads,
  'vitals.changed': z.strictObject({
    character: idSchema,
    /** The fight in whose history this belongs. */
    encounter: z.optional(idSchema),
    change: vitalsChangeSchema,
  }),
  'vitals.retracted': retraction,
  'creature.created': creature,
  'creature.edited': z.extend(z.partial(creature), { deleted: flag }),
  'creature.retracted': retraction,
};
