import * as z from 'zod/mini';
import { applyOnce, idempotencyKey, type KeyMemory } from './idempotency.js';
import { isRepeatOf, occasionSchema, type Occasion } from './occasion.js';

export const MAX_HIT_POINTS = 99_999;
export const MAX_DEFENCE_LENGTH = 20;

/** Three successes or three failures end a run of death saves. */
export const DEATH_SAVES = 3;

/** How many entries `Vitals.saves` and `Vitals.applied` each keep. */
const MAX_RECENT_ENTRIES = 10;

const MAX_ROUNDS_OWED = 200;

const key = idempotencyKey;
const amount = z.int().check(z.gte(0), z.lte(MAX_HIT_POINTS));
const step = z.int().check(z.gte(-DEATH_SAVES), z.lte(DEATH_SAVES));
const counter = z.string().check(z.regex(/^[a-z]{1,24}$/));
const text = (length: number): z.ZodMiniString<string> => z.string().check(z.maxLength(length));

/** Damage and healing are recorded as amounts rather than totals, so that concurrent changes all count. */
export const vitalsChangeSchema = z.discriminatedUnion('op', [
  z.strictObject({
    op: z.literal('damage'),
    amount,
    key,
    /** The round whose recurring damage this is. Later damage for the same round is ignored. */
    once: z.optional(text(80)),
    /** The target makes death saves, and fails one if already at 0 hit points when this is folded. */
    mortal: z.optional(z.boolean()),
    /** Further failed death saves, if the target is at 0 hit points afterwards. Three are death outright. */
    failures: z.optional(step),
  }),
  z.strictObject({ op: z.enum(['heal', 'temporary', 'set', 'maximum']), amount }),
  z.strictObject({
    op: z.literal('describe'),
    defence: z.optional(text(MAX_DEFENCE_LENGTH)),
    initiative: z.optional(text(200)),
  }),
  z.strictObject({ op: z.literal('count'), counter, amount }),
  z.strictObject({
    op: z.literal('tally'),
    counter,
    by: z.int().check(z.gte(-MAX_HIT_POINTS), z.lte(MAX_HIT_POINTS)),
    most: amount,
    key,
  }),
  /** Raises a counter to the level `amount`, or by one if it is already that high. */
  z.strictObject({ op: z.literal('wound'), counter, amount, most: amount, key }),
  /** Recurring damage that was still due when its round ended. */
  z.strictObject({ op: z.literal('owed'), amount, once: text(80) }),
  z.strictObject({ op: z.literal('death-save'), successes: step, failures: step }),
  z.strictObject({ op: z.literal('save-due'), id: text(40), effect: text(40), difficulty: amount, key }),
  z.strictObject({ op: z.literal('save-made'), id: text(40) }),
  z.strictObject({
    op: z.literal('condition'),
    id: text(40),
    name: text(80).check(z.refine((name) => name !== '' && name === name.trim())),
  }),
  z.strictObject({ op: z.literal('condition-ended'), name: text(80) }),
  z.strictObject({ op: z.literal('rest'), occasion: occasionSchema, lowers: z.optional(counter) }),
  z.strictObject({
    op: z.literal('onset'),
    id: text(40),
    until: z.optional(z.strictObject({ encounter: text(40), round: z.int() })),
  }),
]);

export type VitalsChange = z.infer<typeof vitalsChangeSchema>;

/** A pending saving throw to keep an effect after taking damage, such as a concentration check. */
export interface DueSave {
  readonly id: string;
  readonly effect: string;
  readonly difficulty: number;
}

/** An effect on a character that has no duration, and so lasts from fight to fight. */
export interface LastingCondition {
  readonly id: string;
  readonly name: string;
}

/** One round's recurring damage, such as bleeding. */
export interface RoundOfDamage {
  readonly amount: number;
  readonly once: string;
}

export interface Vitals extends KeyMemory {
  /** The maximum hit points. If absent, only the damage taken is tracked. */
  readonly maximum?: number;
  readonly damage: number;
  readonly temporary: number;
  readonly defence: string;
  /** The dice expression for initiative, or empty for the ruleset's default. */
  readonly initiative: string;
  readonly counters: Readonly<Record<string, number>>;
  readonly successes: number;
  readonly failures: number;
  readonly saves: readonly DueSave[];
  readonly applied: readonly string[];
  readonly owed?: readonly RoundOfDamage[];
  readonly conditions?: readonly LastingCondition[];
  readonly rested?: Occasion;
  /**
   * The latest time that a wound or the like began. Its `id` tells this case from an earlier one whose chip was
   * switched off, and `until` is the last round of a modifier that wears off by itself.
   */
  readonly onset?: {
    readonly id: string;
    readonly until?: { readonly encounter: string; readonly round: number };
  };
}

export const NO_VITALS: Vitals = {
  damage: 0,
  temporary: 0,
  defence: '',
  initiative: '',
  counters: {},
  successes: 0,
  failures: 0,
  saves: [],
  applied: [],
};

export function hitPointsOf({ maximum, damage }: Vitals): number | undefined {
  return maximum === undefined ? undefined : maximum - damage;
}

export function countOf({ counters }: Pick<Vitals, 'counters'>, counter: string): number {
  return Object.hasOwn(counters, counter) ? (counters[counter] as number) : 0;
}

export function changeVitals(vitals: Vitals, change: VitalsChange): Vitals {
  return applyOnce(vitals, 'key' in change ? change.key : undefined, () => afterChange(vitals, change));
}

function afterChange(vitals: Vitals, change: VitalsChange): Vitals {
  const next = { ...vitals, ...changedFields(vitals, change) };
  const damage = clamp(next.damage, next.maximum ?? MAX_HIT_POINTS);
  const isDying = damage === next.maximum;
  return { ...next, damage, ...(!isDying && { successes: 0, failures: 0 }) };
}

/** Applies many counter changes with a single copy of the counters. */
export function countersAfter(vitals: Vitals, changes: readonly VitalsChange[]): Vitals['counters'] {
  const counters = { ...vitals.counters };
  for (const change of changes) {
    if (change.op === 'count') counters[change.counter] = change.amount;
    if (change.op === 'rest' && change.lowers)
      counters[change.lowers] = Math.max(0, countOf({ counters }, change.lowers) - 1);
    if (change.op === 'wound')
      counters[change.counter] = woundAfter(
        countOf({ counters }, change.counter),
        change.amount,
        change.most,
      );
    if (change.op === 'tally')
      counters[change.counter] = clamp(countOf({ counters }, change.counter) + change.by, change.most);
  }
  return counters;
}

export function woundAfter(present: number, harm: number, most: number): number {
  return Math.min(Math.max(harm, present + 1), most);
}

function changedFields(vitals: Vitals, change: VitalsChange): Partial<Vitals> {
  const { damage, temporary, maximum, saves, conditions = [], owed = [] } = vitals;
  switch (change.op) {
    case 'damage': {
      if (change.once !== undefined && vitals.applied.includes(change.once)) return {};
      const dying = change.mortal && change.amount > 0 ? hitWhileDying(vitals) : {};
      return {
        ...afterDamage(vitals, change.amount, change.once),
        ...(vitals.owed && { owed: owed.filter(({ once }) => once !== change.once) }),
        ...dying,
        ...(change.failures && {
          failures: clamp((dying.failures ?? vitals.failures) + change.failures, DEATH_SAVES),
        }),
      };
    }
    case 'heal':
      return { damage: damage - change.amount };
    case 'temporary':
      return { temporary: change.amount === 0 ? 0 : Math.max(temporary, change.amount) };
    case 'set':
      return maximum === undefined
        ? withMaximum({ ...vitals, damage: 0 }, change.amount)
        : { damage: maximum - change.amount };
    case 'maximum':
      return withMaximum(vitals, change.amount);
    case 'describe':
      return {
        defence: change.defence ?? vitals.defence,
        initiative: change.initiative ?? vitals.initiative,
      };
    case 'owed': {
      const { amount, once } = change;
      const isKnown = vitals.applied.includes(once) || owed.some((each) => each.once === once);
      return isKnown ? {} : { owed: [...owed, { amount, once }].slice(-MAX_ROUNDS_OWED) };
    }
    case 'count':
    case 'wound':
    case 'tally':
      return { counters: countersAfter(vitals, [change]) };
    case 'death-save':
      return {
        successes: clamp(vitals.successes + change.successes, DEATH_SAVES),
        failures: clamp(vitals.failures + change.failures, DEATH_SAVES),
      };
    case 'save-due': {
      const { op, key: _, ...save } = change;
      return { saves: [...saves, save].slice(-MAX_RECENT_ENTRIES) };
    }
    case 'save-made':
      return { saves: saves.filter(({ id }) => id !== change.id) };
    case 'condition':
      if (conditions.some(({ name }) => name === change.name)) return {};
      return { conditions: [...conditions, { id: change.id, name: change.name }] };
    case 'condition-ended':
      return { conditions: conditions.filter(({ name }) => name !== change.name) };
    case 'rest':
      if (isRepeatOf(vitals.rested, change.occasion)) return {};
      return {
        damage: 0,
        temporary: 0,
        saves: [],
        rested: change.occasion,
        counters: countersAfter(vitals, [change]),
      };
    case 'onset':
      return { onset: { id: change.id, until: change.until } };
  }
}

function afterDamage({ damage, temporary, applied }: Vitals, dealt: number, once?: string): Partial<Vitals> {
  const absorbed = Math.min(temporary, dealt);
  return {
    temporary: temporary - absorbed,
    damage: damage + dealt - absorbed,
    applied: once === undefined ? applied : [...applied, once].slice(-MAX_RECENT_ENTRIES),
  };
}

/** Damage at 0 hit points is a failed death save. A stable character starts their death saves again. */
function hitWhileDying({ damage, maximum, successes, failures }: Vitals): Partial<Vitals> {
  if (damage !== maximum) return {};
  return successes === DEATH_SAVES
    ? { successes: 0, failures: 1 }
    : { failures: clamp(failures + 1, DEATH_SAVES) };
}

/** Raising the maximum adds as many hit points, lowering it caps them, and 0 removes the maximum. */
function withMaximum({ maximum: before = 0, damage }: Vitals, maximum: number): Partial<Vitals> {
  return { maximum: maximum || undefined, damage: damage - Math.max(0, before - maximum) };
}

function clamp(value: number, highest: number): number {
  return Math.max(0, Math.min(value, highest));
}

/** The damage taken after a successful saving throw for half damage. */
export function halved(damage: number): number {
  return Math.floor(damage / 2);
}
