import * as z from 'zod/mini';
import { creates, edits, RETRACTION, sizeOfIdList } from '../../../changes/change-type.js';
import { idSchema } from '../../../changes/change.js';
import { flag, MAX_NOTES_LENGTH, name, text } from '../../../changes/fields.js';
import { vitalsChangeSchema } from '../../../vitals.js';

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

const PUBLIC = { audiences: ['all'] } as const;
const SECRET = { audiences: ['gm'] } as const;
/** The change is public or secret as its combatant or effect is. */
const EITHER = { audiences: ['all', 'gm'] } as const;

export const encounterTypes = {
  /** Only one of the first format has its title here, where the players see it. */
  'encounter.opened': creates({ title: z.optional(name) }, PUBLIC),
  'encounter.ended': edits({ ended: z.boolean() }, PUBLIC),
  'encounter.turn-moved': edits(
    {
      turn,
      /** Rises with every move, also backwards, so that a stale device cannot rewind a fight. */
      step: count,
      /** Part of the move, so that a stale one clears no initiatives either. */
      clears: flag,
      back: flag,
    },
    PUBLIC,
  ),
  'encounter.habit-told': edits({ rollsEachRound: z.boolean() }, { ...PUBLIC, isDerived: true }),
  'encounter.tie-ordered': edits({ combatant, before: idSchema }, PUBLIC),
  'encounter.health-told': edits({ combatant, word: text(40) }, { ...PUBLIC, isDerived: true }),

  'encounter.prepared': creates({ title: name, rollsEachRound: z.boolean() }, SECRET),
  'encounter.planned': edits({ title: z.optional(name), rollsEachRound: flag, discarded: flag }, SECRET),
  'encounter.combatant-described': edits(
    {
      combatant,
      creature: z.optional(idSchema),
      /** A character of whom only the GMs know. */
      character: z.optional(idSchema),
      /** Those of one pack share an initiative. */
      pack: z.optional(z.nullable(idSchema)),
      notes: z.optional(notes),
      hidden: flag,
    },
    SECRET,
  ),
  'encounter.hiding-set': edits({ combatant, hidden: z.boolean() }, SECRET),
  'encounter.vitals-changed': edits({ combatant, change: vitalsChangeSchema }, SECRET),
  'encounter.ranked': edits(
    { ranking: z.array(idSchema) },
    { ...SECRET, sizes: ({ ranking }) => sizeOfIdList(ranking) },
  ),
  'encounter.turn-noted': edits(
    {
      turn,
      /** The public step that this note goes with. */
      step: count,
      substep: count,
      clears: flag,
      back: flag,
      /** Where an undo goes back to, for the GMs and for everyone. */
      before: z.optional(z.strictObject({ turn, shown: turn })),
    },
    SECRET,
  ),
  'encounter.effect-timed': edits(
    {
      id: idSchema,
      ends: ending,
      /** The step and substep of the move that ticked it, without which it does not count. */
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
      /** From the prepared list, so it brings nobody back whom another device has brought and sent away. */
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
      /** It counts only where there is none yet, and given a round, only in that one. */
      fills: z.optional(z.union([z.literal(true), round])),
    },
    { ...EITHER, isOpenToPlayers: true },
  ),
  'encounter.effect-added': edits(
    { combatant, id: idSchema, name, ends: z.optional(ending) },
    { ...EITHER, isOpenToPlayers: true },
  ),
  'encounter.effect-extended': edits(
    { combatant, id: idSchema, rounds: count.check(z.lte(1000)) },
    { ...EITHER, isOpenToPlayers: true },
  ),
  'encounter.effect-removed': edits({ combatant, id: idSchema }, { ...EITHER, isOpenToPlayers: true }),
  'encounter.retracted': { ...RETRACTION, ...EITHER, isOpenToPlayers: true as const },
};
