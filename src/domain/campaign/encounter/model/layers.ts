import type { Payload } from '../../../changes/change-type.js';
import type { Entity } from '../../../changes/entity.js';
import type { KeyMemory } from '../../../idempotency.js';
import type { Occasion } from '../../../occasion.js';
import {
  EMPTY_ENCOUNTER,
  type Combatant,
  type Effect,
  type Encounter,
  type VacatedPlace,
} from '../../../turn-order/encounter.js';
import type { Vitals } from '../../../vitals.js';

/** A name that a combatant has had in the public order. `labelsOf` numbers duplicate names from these. */
export interface Arrival {
  readonly id: string;
  readonly name: string;
  readonly characterId?: string;
  /** The key of the action that added the combatant. Cleared when the combatant is removed. */
  readonly broughtBy?: string;
}

/** A removed combatant, kept so that concurrent changes that refer to it can still be applied. */
export interface Departure {
  readonly id: string;
  readonly characterId?: string;
  readonly vacated: VacatedPlace;
  readonly successor?: string;
}

export type Numbered = Payload<'encounter.number-told'>['numbered'];

/** The fold of an encounter's public changes alone, and so the same on every device. */
export interface PublicLayer extends KeyMemory {
  readonly title?: string;
  readonly onTable: boolean;
  readonly ended: boolean;
  readonly rollsEachRound?: boolean;
  readonly begunRound?: number | null;
  /** The numbers that the players have been told, by combatant id. The others go by order of arrival. */
  readonly numbers?: Readonly<Record<string, Numbered>>;
  readonly order: Encounter;
  readonly step: number;
  readonly arrivals: readonly Arrival[];
  readonly departures: readonly Departure[];
  /** The health word that players see, such as "Bloodied", by combatant id. */
  readonly health: Readonly<Record<string, string>>;
}

/** `out` is defeated. `down` is a character at 0 hit points who still takes turns, as for death saves. */
export type DefeatState = Payload<'encounter.fall-noted'>['fall'];

export interface Details extends Omit<Payload<'encounter.combatant-described'>, 'combatant'> {
  readonly vitals?: Vitals;
  /** By `actionKeyOf`, or `LEGENDARY_ACTIONS`: how many uses are spent, and the turn of the last refill. */
  readonly uses?: Readonly<Record<string, { readonly spent: number; readonly refilled?: Occasion }>>;
  /** The value last recorded by `publishDerived`. */
  readonly fall?: DefeatState;
}

/** The fold of an encounter's GM-only changes alone. */
export interface SecretLayer extends Payload<'encounter.planned'>, KeyMemory {
  /** Whether the encounter's creation was undone. */
  readonly undone?: boolean;
  /** Every combatant that was prepared or hidden. A row is ignored while it is in the public order. */
  readonly rows: readonly Combatant[];
  readonly details: Readonly<Record<string, Details>>;
  /** Combatant ids in order, to break initiative ties that involve hidden combatants. */
  readonly ranking: readonly string[];
  readonly note?: Payload<'encounter.turn-noted'>;
  /** The effects whose target or anchor is a hidden combatant. */
  readonly effects: readonly Effect[];
  /** By effect id: whether players should have an untimed public copy of that GM-only effect. */
  readonly shared: Readonly<Record<string, boolean>>;
  /** The keys of the latest proposals that were applied or dismissed. */
  readonly settled?: readonly string[];
  readonly held?: readonly Payload<'encounter.effect-held'>[];
}

export interface Layers extends PublicLayer {
  readonly secret?: SecretLayer;
}

/** The audience is `gm` until the encounter is first opened to the players. */
export type CampaignEncounter = Entity & Layers;

export const NOTHING_PUBLIC: PublicLayer = {
  onTable: false,
  ended: false,
  order: EMPTY_ENCOUNTER,
  step: 0,
  arrivals: [],
  departures: [],
  health: {},
};

export const NO_SECRETS: SecretLayer = { rows: [], details: {}, ranking: [], effects: [], shared: {} };

/** The encounter as a player's device has it, without the secret layer. */
export function withoutSecrets<T extends Layers>(encounter: T): T {
  const { secret, ...shown } = encounter;
  return shown as T;
}

export function detailsOf({ secret }: Layers, combatant: string): Details {
  return secret?.details[combatant] ?? {};
}

/** Whether the round has begun with a hidden combatant's turn, while the public order is still in set-up. */
export function hasBegunUnseen({ order, begunRound }: PublicLayer): boolean {
  return order.phase === 'setup' && begunRound === order.roundNumber;
}

/** Whether the round has begun, as far as these layers show. */
export function hasBegun(encounter: Layers, order: Encounter): boolean {
  return order.phase !== 'setup' || (!encounter.secret && hasBegunUnseen(encounter));
}
