import type { Payload } from '../../../changes/change-type.js';
import type { Entity } from '../../../changes/entity.js';
import {
  EMPTY_ENCOUNTER,
  type Combatant,
  type Effect,
  type Encounter,
  type VacatedPlace,
} from '../../../turn-order/encounter.js';
import type { Vitals } from '../../../vitals.js';

/** A name under which a combatant has stood in the public order. Numbers are counted from these. */
export interface Arrival {
  readonly id: string;
  readonly name: string;
  readonly characterId?: string;
  /** The action that added it, until it leaves. */
  readonly broughtBy?: string;
}

/** Remembered so that changes made before a removal was known still find their place. */
export interface Departure {
  readonly id: string;
  readonly characterId?: string;
  readonly vacated: VacatedPlace;
  readonly successor?: string;
}

/** The fold of an encounter's public changes alone, and so the same on every device. */
export interface PublicLayer {
  readonly title?: string;
  readonly onTable: boolean;
  readonly ended: boolean;
  readonly rollsEachRound?: boolean;
  readonly order: Encounter;
  readonly step: number;
  readonly arrivals: readonly Arrival[];
  readonly departures: readonly Departure[];
  /** Words by combatant. */
  readonly health: Readonly<Record<string, string>>;
}

/** `down` is a character at 0, who still has turns for death saves or bleeding. */
export type Fall = Payload<'encounter.fall-noted'>['fall'];

export interface Details extends Omit<Payload<'encounter.combatant-described'>, 'combatant'> {
  readonly vitals?: Vitals;
  /** As it was when a GM's device last looked. */
  readonly fall?: Fall;
}

/** The fold of an encounter's GM-only changes alone. */
export interface SecretLayer extends Payload<'encounter.planned'> {
  /** Preparing the encounter was undone. */
  readonly undone?: boolean;
  /** All who were prepared or hidden. A row counts only while the public order lacks it. */
  readonly rows: readonly Combatant[];
  readonly details: Readonly<Record<string, Details>>;
  /** Settles where the hidden stand in a tie. */
  readonly ranking: readonly string[];
  readonly note?: Payload<'encounter.turn-noted'>;
  /** Those on a hidden combatant, or timed by one's turn. */
  readonly effects: readonly Effect[];
  /** The secret effects of which the players were given an untimed twin, and whether it should stand. */
  readonly shared: Readonly<Record<string, boolean>>;
}

export interface Layers extends PublicLayer {
  readonly secret?: SecretLayer;
}

/** Its audience is the GMs until it is first opened to the players. */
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

/** What a player's device holds of an encounter. */
export function withoutSecrets<T extends Layers>(encounter: T): T {
  const { secret, ...shown } = encounter;
  return shown as T;
}

export function detailsOf({ secret }: Layers, combatant: string): Details {
  return secret?.details[combatant] ?? {};
}
