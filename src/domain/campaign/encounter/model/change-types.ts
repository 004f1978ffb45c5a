import * as z from 'zod/mini';
import { creates, edits, RETRACTION, sizeOfIdList } from '../../../changes/change-type.js';
import { idSchema } from '../../../changes/change.js';
import { flag, MAX_NOTES_LENGTH, name, text } from '../../../changes/fields.js';
import { idempotencyKey } from '../../../idempotency.js';
import { occasionSchema } from '../../../occasion.js';
import { vitalsChangeSchema } from '../../../vitals.js';
import { MAX_ACTION_KEY } from '../../bestiary/stat-block.js';

const combatant = idSchema;
const round = z.int().check(z.positive());
const count = z.int().check(z.nonnegative());
const notes = text(MAX_NOTES_LENGTH);
const turn = z.strictObject({ combatant: z.nullable(idSchema), round });

/** A combatant's number among those of its name. It lapses if the combatant is renamed. */
const numbered = z.strictObject({ name, number: round });
const use = text(MAX_ACTION_KEY);
const key = idempotencyKey;
const ending = z.strictObject({
  anchor: idSchema,
  edge: z.enum(['start', 'end']),
  round,
  turns: z.optional(count),
  vacated: z.optional(z.strictObject({ initiative: z.optional(z.int()), before: z.optional(idSchema) })),
  passedIn: z.optional(round),
});

const PUBLIC = { audiences: ['all'] } as const;
const SECRET = { audiences: ['gm'] } as const;
/** The change has the audience of the combatant or effect that it concerns. */
const EITHER = { audiences: ['all', 'gm'] } as const;

export const encounterTypes = {
  /** Only encounters stored in the first data format have a public title here. */
  'encounter.opened': creates({ title: z.optional(name) }, PUBLIC),
  'encounter.ended': edits({ ended: z.boolean() }, PUBLIC),
  'encounter.turn-moved': edits(
    {
      turn,
      /** Increases with every move, even backwards, so that an out-of-date device cannot rewind the fight. */
      step: count,
      /** Clears all initiatives. This is part of the move, so that an out-of-date move clears none. */
      clears: flag,
      back: flag,
    },
    PUBLIC,
  ),
  'encounter.habit-told': edits({ rollsEachRound: z.boolean() }, { ...PUBLIC, isDerived: true }),
  /** The round whose first turn belongs to a hidden combatant, while that turn lasts. */
  'encounter.start-told': edits({ begunRound: z.nullable(round) }, { ...PUBLIC, isDerived: true }),
  'encounter.number-told': edits({ combatant, numbered }, { ...PUBLIC, isDerived: true }),
  'encounter.tie-ordered': edits({ combatant, before: idSchema }, PUBLIC),
  'encounter.health-told': edits({ combatant, word: text(40) }, { ...PUBLIC, isDerived: true }),

  'encounter.prepared': creates({ title: name, rollsEachRound: z.boolean() }, SECRET),
  'encounter.planned': edits({ title: z.optional(name), rollsEachRound: flag, discarded: flag }, SECRET),
  'encounter.combatant-described': edits(
    {
      combatant,
      creature: z.optional(idSchema),
      /** The id of the GM-only character that this combatant represents. */
      character: z.optional(idSchema),
      /** Combatants with the same pack id share an initiative. */
      pack: z.optional(z.nullable(idSchema)),
      notes: z.optional(notes),
      hidden: flag,
      numbered: z.optional(numbered),
    },
    SECRET,
  ),
  'encounter.hiding-set': edits({ combatant, hidden: z.boolean() }, SECRET),
  'encounter.vitals-changed': edits({ combatant, change: vitalsChangeSchema }, SECRET),
  /** A negative amount gives uses back. Amounts are recorded, so that two devices' spending adds up. */
  'encounter.use-spent': edits({ combatant, use, amount: z.int(), key }, SECRET),
  'encounter.use-refilled': edits({ combatant, use, occasion: occasionSchema }, SECRET),
  /** An attack on a combatant was applied or dismissed. `summary` is for the history. */
  'encounter.proposal-settled': edits({ proposal: idSchema, summary: text(200) }, SECRET),
  /** The effect `id` lasts while `holder.target` has the effect `holder.id`, such as Concentrating. */
  'encounter.effect-held': edits(
    { combatant, id: idSchema, holder: z.nullable(z.strictObject({ target: idSchema, id: idSchema })) },
    SECRET,
  ),
  'encounter.ranked': edits(
    { ranking: z.array(idSchema) },
    { ...SECRET, sizes: ({ ranking }) => sizeOfIdList(ranking) },
  ),
  'encounter.turn-noted': edits(
    {
      turn,
      /** The public layer's `step` when this note was written. */
      step: count,
      substep: count,
      clears: flag,
      back: flag,
      /** The turn that an undo restores: `turn` for the GMs, and `shown` for the players. */
      before: z.optional(z.strictObject({ turn, shown: turn })),
    },
    SECRET,
  ),
  'encounter.effect-timed': edits(
    {
      id: idSchema,
      ends: ending,
      /** The step and substep of the move that caused this update, which is ignored if that move lost. */
      move: z.optional(z.tuple([count, count])),
    },
    SECRET,
  ),
  'encounter.fall-noted': edits(
    { combatant, fall: z.enum(['up', 'down', 'out']) },
    { ...SECRET, isDerived: true },
  ),
  'encounter.effect-shared': edits({ id: idSchema, shared: z.boolean() }, { ...SECRET, isDerived: true }),

  'encounter.combatant-added': edits(
    {
      combatant,
      name,
      character: z.optional(idSchema),
      /** Set for prepared combatants: ignore the change if the combatant was ever added before. */
      once: flag,
    },
    EITHER,
  ),
  'encounter.combatant-renamed': edits({ combatant, name }, EITHER),
  'encounter.combatant-removed': edits({ combatant }, EITHER),
  'encounter.defeated-set': edits({ combatant, defeated: z.boolean() }, EITHER),
  'encounter.initiative-set': edits(
    {
      combatant,
      value: z.nullable(z.int()),
      /** Applies the value only if the combatant has no initiative and, if a round is given, only in it. */
      fills: z.optional(z.union([z.literal(true), round])),
      /** Keeps an initiative that the combatant has if the round has begun, which its author may not have known. */
      unlessBegun: flag,
    },
    { ...EITHER, isOpenToPlayers: true },
  ),
  'encounter.effect-added': edits(
    { combatant, id: idSchema, name, ends: z.optional(ending), key },
    { ...EITHER, isOpenToPlayers: true },
  ),
  'encounter.effect-extended': edits(
    { combatant, id: idSchema, rounds: count.check(z.lte(1000)), key },
    { ...EITHER, isOpenToPlayers: true },
  ),
  'encounter.effect-removed': edits({ combatant, id: idSchema }, { ...EITHER, isOpenToPlayers: true }),
  'encounter.retracted': { ...RETRACTION, ...EITHER, isOpenToPlayers: true as const },
};
