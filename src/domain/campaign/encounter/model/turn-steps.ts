import { andThen, fail, ok } from '../../../result.js';
import { advanceTurn, rewindTurn } from '../../../turn-order/advance-turn.js';
import { turnOf, type Encounter, type Transition, type Turn } from '../../../turn-order/encounter.js';
import { clearInitiatives, openRound } from '../../../turn-order/open-round.js';
import { isPublic } from './full-turn-order.js';
import type { Layers } from './layers.js';

function leavesRound(fight: Layers, order: Encounter, moved: Transition): boolean {
  const rollsEachRound = (fight.secret?.rollsEachRound ?? fight.rollsEachRound) === true;
  return rollsEachRound && moved.ok && moved.value.encounter.roundNumber !== order.roundNumber;
}

/** Where initiative is rolled each round, the last turn is followed by the next round's set-up. */
export function passTurn(fight: Layers, order: Encounter): Transition {
  const advanced = advanceTurn(order);
  if (!leavesRound(fight, order, advanced)) return advanced;
  return andThen(openRound(order, order.roundNumber + 1), (opened) =>
    andThen(clearInitiatives(opened.encounter), ({ encounter, events }) =>
      ok({ encounter, events: [...opened.events, ...events] }),
    ),
  );
}

export function takeTurnBack(fight: Layers, order: Encounter): Transition {
  const rewound = rewindTurn(order);
  if (!leavesRound(fight, order, rewound)) return rewound;
  return fail('at-first-turn', 'The round before had another order. Use Undo to go back to it.');
}

/** The last turn that players saw before the hidden combatant's turn that is active in `order`. */
export function lastPublicTurn(fight: Layers, order: Encounter): Turn {
  let present = order;
  for (let left = order.combatants.length; left > 0; left--) {
    const rewound = takeTurnBack(fight, present);
    if (!rewound.ok) return { combatant: null, round: present.roundNumber };
    present = rewound.value.encounter;
    if (isPublic(fight, turnOf(present).combatant ?? '')) return turnOf(present);
  }
  return turnOf(fight.order);
}
