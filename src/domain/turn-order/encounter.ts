import { fail, type Failure, type Result } from '../result.js';

export type CombatantId = string & { readonly __brand: 'CombatantId' };

export function combatantId(id: string): CombatantId {
  return id as CombatantId;
}

export interface Combatant {
  readonly id: CombatantId;
  readonly name: string;
  /** Unset means not yet rolled. Zero and negatives are ordinary values. */
  readonly initiative?: number;
  readonly defeated?: boolean;
  readonly characterId?: string;
}

/** When an effect ends: at the start or end of the `anchor` combatant's first turn in or after `round`. */
export interface EffectExpiry {
  readonly anchor: string;
  readonly edge: 'start' | 'end';
  readonly round: number;
  /** The effect's duration, in turns of the anchor. */
  readonly turns?: number;
  /** The anchor's place in the turn order when it was removed. */
  readonly vacated?: VacatedPlace;
  /** The round in which the effect ended. Ended effects are kept, since rewinding the turn restores them. */
  readonly passedIn?: number;
}

export interface VacatedPlace {
  readonly initiative?: number;
  readonly before?: string;
}

export interface Effect {
  readonly id: string;
  readonly target: string;
  readonly name: string;
  /** If absent, the effect lasts until it is removed. */
  readonly ends?: EffectExpiry;
}

export interface Encounter {
  readonly combatants: readonly Combatant[];
  readonly activeIndex: number;
  readonly roundNumber: number;
  /** An encounter without a phase is running. */
  readonly phase?: 'setup' | 'running';
  readonly effects?: readonly Effect[];
}

export type EncounterEvent =
  | {
      readonly type: 'InitiativeSet';
      readonly combatantId: CombatantId;
      readonly previousValue: number | undefined;
      readonly newValue: number | undefined;
    }
  | { readonly type: 'CombatantAdded' | 'CombatantRemoved'; readonly combatantId: CombatantId }
  | { readonly type: 'DefeatedSet'; readonly combatantId: CombatantId; readonly defeated: boolean }
  | { readonly type: 'TurnMoved'; readonly combatantId: CombatantId; readonly roundNumber: number }
  | { readonly type: 'RoundOpened'; readonly roundNumber: number }
  | { readonly type: 'InitiativesCleared' }
  | { readonly type: 'EffectExtended'; readonly effect: Effect; readonly rounds: number }
  | { readonly type: 'CombatantRenamed'; readonly combatantId: CombatantId; readonly name: string }
  | { readonly type: 'TieOrdered'; readonly combatantId: CombatantId; readonly before: CombatantId }
  | {
      readonly type: 'EffectAdded' | 'EffectRemoved' | 'EffectEnded' | 'EffectRestored';
      readonly effect: Effect;
    };

export type Transition = Result<{
  readonly encounter: Encounter;
  readonly events: readonly EncounterEvent[];
}>;

export const EMPTY_ENCOUNTER: Encounter = { combatants: [], activeIndex: 0, roundNumber: 1, phase: 'setup' };

export function findCombatant(encounter: Encounter, id: string): Combatant | undefined {
  return encounter.combatants.find((combatant) => combatant.id === id);
}

export function combatantNotFound(): Failure {
  return fail('combatant-not-found', 'That combatant is not in the encounter.');
}

/** The combatant whose turn it is, or `undefined` during set-up. */
export function activeCombatant(encounter: Encounter): Combatant | undefined {
  return encounter.phase === 'setup' ? undefined : encounter.combatants[encounter.activeIndex];
}

/** A point in a fight. Without a combatant it is the set-up of that round. */
export interface Turn {
  readonly combatant: string | null;
  readonly round: number;
}

export type Direction = 1 | -1;

export function turnOf(encounter: Encounter): Turn {
  return { combatant: activeCombatant(encounter)?.id ?? null, round: encounter.roundNumber };
}

export function isSameTurn(a: Turn, b: Turn): boolean {
  return a.combatant === b.combatant && a.round === b.round;
}

export function withCombatant(encounter: Encounter, changed: Combatant): Encounter {
  const combatants = encounter.combatants.map((each) => (each.id === changed.id ? changed : each));
  return { ...encounter, combatants };
}
