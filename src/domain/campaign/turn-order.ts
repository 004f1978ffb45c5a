import { advanceTurn, rewindTurn } from '../encounter/advance-turn.js';
import { activeCombatant, type Combatant } from '../encounter/encounter.js';
import type { Actor } from './audience.js';
import type { CampaignState } from './campaign-state.js';
import type { CampaignEncounter } from './entities.js';
import { characterOf } from './queries.js';
import { mayPlay } from './rights.js';

export interface Place extends Combatant {
  readonly isOwn: boolean;
  readonly mayEdit: boolean;
}

export interface TurnOrder {
  readonly places: readonly Place[];
  readonly round: number;
  readonly started: boolean;
  readonly now?: Place;
  readonly next?: Place;
  readonly canGoBack: boolean;
}

/** An encounter as one member sees it. A character goes by its present name. */
export function turnOrderOf(state: CampaignState, { order }: CampaignEncounter, viewer: Actor): TurnOrder {
  const places = order.combatants.map((combatant) => {
    const character = characterOf(state, combatant);
    const name = character?.name ?? combatant.name;
    return { ...combatant, name, isOwn: character?.owner === viewer.id, mayEdit: mayPlay(viewer, character) };
  });
  const advanced = advanceTurn(order);
  return {
    places,
    round: order.roundNumber,
    started: order.phase !== 'setup',
    now: activeCombatant(order) && places[order.activeIndex],
    next: advanced.ok ? places[advanced.value.encounter.activeIndex] : undefined,
    canGoBack: rewindTurn(order).ok,
  };
}
