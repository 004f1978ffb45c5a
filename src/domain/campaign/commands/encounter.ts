import { advanceTurn, rewindTurn } from '../../encounter/advance-turn.js';
import {
  combatantId,
  type Encounter,
  type EncounterEvent,
  type Transition,
} from '../../encounter/encounter.js';
import { removeCombatant } from '../../encounter/remove-combatant.js';
import { setDefeated } from '../../encounter/set-defeated.js';
import { setInitiative } from '../../encounter/set-initiative.js';
import { startEncounter } from '../../encounter/start-encounter.js';
import { orAbandon } from '../../result.js';
import { cleanName, entityId, existing, type Command, type Draft } from '../command.js';
import type { CampaignEncounter } from '../entities.js';
import type { Statement } from '../payloads.js';
import { charactersOutside } from '../queries.js';

export function createEncounter(name: string): Command {
  return (scene) => [
    {
      entity: entityId(scene),
      audience: 'all',
      type: 'encounter.created',
      payload: { name: cleanName(name) },
    },
  ];
}

export function endEncounter(id: string): Command {
  return ({ state }) => [
    about(existing(state, 'encounter', id), { type: 'encounter.edited', payload: { ended: true } }),
  ];
}

export function addNamedCombatant(id: string, name: string): Command {
  return (scene) => [
    about(existing(scene.state, 'encounter', id), {
      type: 'encounter.combatant-added',
      payload: { combatant: scene.newId(), name: cleanName(name) },
    }),
  ];
}

/** Adds every character who is not yet in the encounter. */
export function addParty(id: string): Command {
  return (scene) => {
    const encounter = existing(scene.state, 'encounter', id);
    return charactersOutside(scene.state, encounter).map((character) =>
      about(encounter, {
        type: 'encounter.combatant-added',
        payload: { combatant: scene.newId(), name: character.name, character: character.id },
      }),
    );
  };
}

export const enterInitiative = (id: string, combatant: string, value: number | undefined): Command =>
  transition(id, (order) => setInitiative(order, combatantId(combatant), value));

export const markDefeated = (id: string, combatant: string, defeated: boolean): Command =>
  transition(id, (order) => setDefeated(order, combatantId(combatant), defeated));

export const dismissCombatant = (id: string, combatant: string): Command =>
  transition(id, (order) => removeCombatant(order, combatantId(combatant)));

export const startFight = (id: string): Command => transition(id, startEncounter);
export const nextTurn = (id: string): Command => transition(id, advanceTurn);
export const previousTurn = (id: string): Command => transition(id, rewindTurn);

/** Runs a pure transition and writes down its events, which the fold replays. */
function transition(id: string, run: (order: Encounter) => Transition): Command {
  return ({ state }) => {
    const encounter = existing(state, 'encounter', id);
    return orAbandon(run(encounter.order)).events.map((event) =>
      about(encounter, statementOf(event, encounter)),
    );
  };
}

function statementOf(event: EncounterEvent, { step }: CampaignEncounter): Statement {
  const combatant = event.combatantId;
  switch (event.type) {
    case 'InitiativeSet':
      return { type: 'encounter.initiative-set', payload: { combatant, value: event.newValue ?? null } };
    case 'DefeatedSet':
      return { type: 'encounter.defeated-set', payload: { combatant, defeated: event.defeated } };
    case 'TurnMoved':
      return {
        type: 'encounter.turn-moved',
        payload: { combatant, round: event.roundNumber, step: step + 1 },
      };
    default:
      return { type: 'encounter.combatant-removed', payload: { combatant } };
  }
}

function about({ id, audience }: CampaignEncounter, statement: Statement): Draft {
  return { ...statement, entity: id, audience };
}
