import { existing, type Command } from '../../../changes/command.js';
import { combatantId } from '../../../turn-order/encounter.js';
import { NO_VITALS } from '../../../vitals.js';
import { fullTurnOrder } from '../model/full-turn-order.js';
import { detailsOf } from '../model/layers.js';
import { numbersOf } from '../queries/labels.js';
import { describeMonster, join } from './combatants.js';
import { prepared } from './encounter.js';

/**
 * Prepares an encounter again, with everyone unhurt and without initiative. Monsters that were removed come
 * back if they had fallen, since the others were taken out on purpose.
 */
export function duplicateEncounter(id: string, title: string): Command {
  return (context) => {
    const original = existing(context.state, 'encounter', id);
    const writer = prepared(context, title);
    const present = new Map(fullTurnOrder(original).combatants.map((each) => [each.id as string, each]));
    for (const { id, name, characterId } of present.values())
      if (characterId && context.state.get('character', characterId))
        join(writer, { id, name, characterId }, {});
    const packs = new Map<string, string>();
    for (const [from, { name, number }] of numbersOf(original)) {
      const { creature, character, pack, notes, fall, vitals = NO_VITALS } = detailsOf(original, from);
      if (!present.has(from) && fall !== 'out') continue;
      if (pack && !packs.has(pack)) packs.set(pack, context.newId());
      const combatant = { id: combatantId(context.newId()), name };
      // What was revealed in play is a secret again, as in any prepared encounter.
      const hidden = original.onTable || detailsOf(original, from).hidden;
      join(writer, combatant, {
        creature,
        character,
        notes,
        pack: packs.get(pack ?? ''),
        hidden,
        numbered: { name, number },
      });
      if (!character) describeMonster(writer, combatant, { ...vitals, hitPoints: vitals.maximum ?? null });
    }
    return writer.finish();
  };
}
