import { addCombatant } from '../encounter/add-combatant.js';
import { combatantId, findCombatant, type Transition } from '../encounter/encounter.js';
import { moveTurn } from '../encounter/move-turn.js';
import { removeCombatant } from '../encounter/remove-combatant.js';
import { setDefeated } from '../encounter/set-defeated.js';
import { setInitiative } from '../encounter/set-initiative.js';
import type { CampaignEncounter } from './entities.js';
import type { Payload, Statement } from './payloads.js';

/** Replays one outcome through the pure transitions. One that no longer applies changes nothing. */
export function foldEncounter(
  encounter: CampaignEncounter,
  statement: Statement,
  retracted: boolean,
): CampaignEncounter {
  const { order } = encounter;
  const { type, payload } = statement;
  // The step must keep rising, so undoing a move writes another move.
  if (type === 'encounter.turn-moved') return withTurn(encounter, payload);
  if (type === 'encounter.combatant-added') {
    const { combatant, name, character } = payload;
    const newcomer = { id: combatantId(combatant), name, ...(character && { characterId: character }) };
    return after(encounter, addCombatant(order, newcomer));
  }
  if (retracted) return encounter;
  switch (type) {
    case 'encounter.combatant-removed':
      return without(encounter, payload.combatant);
    case 'encounter.defeated-set':
      return after(encounter, setDefeated(order, combatantId(payload.combatant), payload.defeated));
    case 'encounter.initiative-set':
      return after(
        encounter,
        setInitiative(order, combatantId(payload.combatant), payload.value ?? undefined),
      );
    default:
      return encounter;
  }
}

/** An undone arrival leaves when the replay is over, since turns may have been given to it until then. */
export function undoingOf(statement: Statement | undefined): Statement | undefined {
  if (statement?.type !== 'encounter.combatant-added') return undefined;
  return { type: 'encounter.combatant-removed', payload: { combatant: statement.payload.combatant } };
}

function after(encounter: CampaignEncounter, transition: Transition): CampaignEncounter {
  return transition.ok ? { ...encounter, order: transition.value.encounter } : encounter;
}

function without(encounter: CampaignEncounter, id: string): CampaignEncounter {
  const { combatants } = encounter.order;
  const leaver = findCombatant(encounter.order, combatantId(id));
  if (!leaver) return encounter;
  const next = combatants[combatants.indexOf(leaver) + 1];
  const departure = {
    id,
    characterId: leaver.characterId,
    successor: (next ?? combatants[0])?.id,
    wasLast: !next,
  };
  const removed = after(encounter, removeCombatant(encounter.order, leaver.id));
  return { ...removed, departures: [...encounter.departures, departure] };
}

function withTurn(encounter: CampaignEncounter, turn: Payload<'encounter.turn-moved'>): CampaignEncounter {
  if (turn.step < encounter.step) return encounter;
  let { combatant, round } = turn;
  // Another GM device may have removed that combatant meanwhile. A successor can only have left later.
  for (const { id, successor, wasLast } of encounter.departures) {
    if (id !== combatant || successor === undefined) continue;
    combatant = successor;
    round += Number(wasLast);
  }
  return { ...after(encounter, moveTurn(encounter.order, combatantId(combatant), round)), step: turn.step };
}
