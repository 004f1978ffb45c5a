import { isRepeatOf, type Occasion } from '../../../occasion.js';
import { unwrap } from '../../../result.js';
import { adjustRoll } from '../../../rulesets/adjust.js';
import { parseDice } from '../../../rulesets/define.js';
import { rollWith } from '../../../rulesets/roll.js';
import { activeCombatant, type Combatant } from '../../../turn-order/encounter.js';
import { isFull, refillDraft } from '../../resources/refill.js';
import { MAX_RESOURCES, resourcesOf } from '../../resources/resource-queries.js';
import { rollDraft } from '../../rolls/roll-draft.js';
import { usualVisibility, type RollRequest } from '../../rolls/roll-request.js';
import type { Character } from '../../sheet/character-kind.js';
import { detailsOf } from '../model/layers.js';
import { actionsIn, LEGENDARY_ACTIONS, legendaryActionsOf } from '../queries/combatant-actions.js';
import { characterOf } from '../queries/stats.js';
import { rollerOf } from './roll-requests.js';
import type { FightWriter } from './writer.js';

/** Refills what the combatant whose turn has just begun gets back, and rolls for what recharges. */
export function refillAtTurn(writer: FightWriter): void {
  const { context, encounter, order } = writer;
  const combatant = activeCombatant(order);
  if (!combatant || !encounter.onTable) return;
  const character = characterOf(context.state, encounter, combatant);
  const occasion = { series: encounter.id, number: order.roundNumber, at: context.now };
  if (character) refillResources(writer, character, occasion);
  else refillUses(writer, combatant, occasion);
}

function refillResources(writer: FightWriter, character: Character, occasion: Occasion): void {
  const roller = { character, visibility: usualVisibility(character) };
  for (const resource of resourcesOf(writer.context.state, character.id).slice(0, MAX_RESOURCES))
    for (const refill of resource.refills) {
      const { when, from } = refill;
      if (isFull(resource) || isRepeatOf(resource.refilled?.[when], occasion)) continue;
      if (when === 'turn' || (when === 'recharge' && recharges(writer, roller, resource.name, from)))
        writer.include(refillDraft(resource, refill, occasion));
    }
}

function refillUses(writer: FightWriter, combatant: Combatant, occasion: Occasion): void {
  const {
    encounter,
    context: { state },
  } = writer;
  const recharging = actionsIn(state, encounter, combatant).filter(({ uses }) => uses?.per === 'recharge');
  if (recharging.length === 0 && !legendaryActionsOf(state, encounter, combatant)) return;
  const refill = (use: string): void =>
    writer.write('gm', {
      type: 'encounter.use-refilled',
      payload: { combatant: combatant.id, use, occasion },
    });
  // This refill is written at every turn, so it also tells that going back and on again is not a new turn.
  if (isRepeatOf(detailsOf(encounter, combatant.id).uses?.[LEGENDARY_ACTIONS]?.refilled, occasion)) return;
  refill(LEGENDARY_ACTIONS);
  for (const { key, name, use, uses } of recharging)
    if (
      use &&
      use.left < 1 &&
      recharges(writer, rollerOf(state, encounter, combatant, 'private'), name, uses?.from)
    )
      refill(key);
}

function recharges(
  writer: FightWriter,
  roller: Pick<RollRequest, 'character' | 'visibility'>,
  name: string,
  target = 6,
): boolean {
  const { context } = writer;
  const definition = unwrap(
    adjustRoll({ ...unwrap(parseDice('1d6')), label: `Recharge: ${name}` }, { target }),
  );
  const roll = rollWith(definition, context.random);
  writer.include(rollDraft(context, { definition, ...roller }, roll));
  return roll.total >= target;
}
