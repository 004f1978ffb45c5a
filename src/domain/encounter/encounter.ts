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

export interface Encounter {
  readonly combatants: readonly Combatant[];
  readonly activeIndex: number;
  readonly roundNumber: number;
  /** An encounter without a phase is running. */
  readonly phase?: 'setup' | 'running';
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
  | { readonly type: 'TurnMoved'; readonly combatantId: CombatantId; readonly roundNumber: number };

export type Transition = Result<{
  readonly encounter: Encounter;
  readonly events: readonly EncounterEvent[];
}>;

export const EMPTY_ENCOUNTER: Encounter = { combatants: [], activeIndex: 0, roundNumber: 1, phase: 'setup' };

export function findCombatant(encounter: Encounter, id: CombatantId): Combatant | undefined {
  return encounter.combatants.find((combatant) => combatant.id === id);
}

export function combatantNotFound(): Failure {
  return fail('combatant-not-found', 'That combatant is not in the encounter.');
}

/** Whose turn it is. In set-up it is nobody's. */
export function activeCombatant(encounter: Encounter): Combatant | undefined {
  return encounter.phase === 'setup' ? undefined : encounter.combatants[encounter.activeIndex];
}
