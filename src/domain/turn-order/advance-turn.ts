import type { Encounter, Transition } from './encounter.js';
import { walkTurn } from './move-turn.js';

export function advanceTurn(encounter: Encounter): Transition {
  return walkTurn(encounter, 1);
}

export function rewindTurn(encounter: Encounter): Transition {
  return walkTurn(encounter, -1);
}
