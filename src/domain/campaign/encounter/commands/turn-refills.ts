import { isRepeatOf } from '../../../occasion.js';
import { unwrap } from '../../../result.js';
import { adjustRoll } from '../../../rulesets/adjust.js';
import { parseDice } from '../../../rulesets/define.js';
import { rollWith } from '../../../rulesets/roll.js';
import { activeCombatant } from '../../../turn-order/encounter.js';
import { isFull, refillDraft } from '../../resources/refill.js';
import { MAX_RESOURCES, resourcesOf } from '../../resources/resource-queries.js';
import { rollDraft } from '../../rolls/roll-draft.js';
import { usualVisibility } from '../../rolls/roll-request.js';
import { characterOf } from '../queries/stats.js';
import type { FightWriter } from './writer.js';

/** Refills the resources of the character whose turn has just begun, and rolls for those that recharge. */
export function refillAtTurn(writer: FightWriter): void {
  const { context, encounter, order } = writer;
  const combatant = activeCombatant(order);
  const character = combatant && encounter.onTable && characterOf(context.state, encounter, combatant);
  if (!character) return;
  const occasion = { series: encounter.id, number: order.roundNumber, at: context.now };
  for (const resource of resourcesOf(context.state, character.id).slice(0, MAX_RESOURCES))
    for (const refill of resource.refills) {
      const { when, from: target = 6 } = refill;
      if (isFull(resource) || isRepeatOf(resource.refilled?.[when], occasion)) continue;
      if (when === 'recharge') {
        const definition = unwrap(
          adjustRoll({ ...unwrap(parseDice('1d6')), label: `Recharge: ${resource.name}` }, { target }),
        );
        const roll = rollWith(definition, context.random);
        writer.include(
          rollDraft(context, { definition, character, visibility: usualVisibility(character) }, roll),
        );
        if (roll.total < target) continue;
      }
      if (when === 'recharge' || when === 'turn') writer.include(refillDraft(resource, refill, occasion));
    }
}
