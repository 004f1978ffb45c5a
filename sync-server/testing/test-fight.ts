import { createCreature } from '../../src/domain/campaign/bestiary/creature-commands.js';
import { addMonsters, addParty } from '../../src/domain/campaign/encounter/commands/combatants.js';
import { createEncounter } from '../../src/domain/campaign/encounter/commands/encounter.js';
import { turnOrderOf } from '../../src/domain/campaign/encounter/queries/turn-order.js';
import { createCharacter } from '../../src/domain/campaign/sheet/character-commands.js';
import { WYRM } from '../../src/domain/testing/battle.js';
import { ApiClient } from './api-client.js';
import { syncAll } from './test-table.js';

/** A 5e fight in set-up, of Ann's Kael, a Wyrm and a hidden Stalker, with an API token of each sort. */
export async function setUpFight(table) {
  const { gm } = table;
  await gm.sync();
  const ann = await table.join('Ann');
  ann.make(createCharacter('Kael'));
  await syncAll(ann, gm);
  const id = gm.make(createEncounter('Secret ambush'));
  gm.run(addParty(id));
  gm.run(addMonsters(id, { name: 'Wyrm', creature: gm.make(createCreature(WYRM)) }));
  gm.run(addMonsters(id, { name: 'Secret stalker', hitPoints: 30, hidden: true }));
  const clients = {
    gms: ApiClient.madeBy(table, gm, 'gms'),
    overlay: ApiClient.madeBy(table, gm, 'overlay', { onlooker: true }),
    anns: ApiClient.madeBy(table, ann, 'anns'),
  };
  await syncAll(gm, ann);
  const { combatants } = turnOrderOf(gm.state, gm.state.get('encounter', id), gm.actor);
  const [kael, wyrm, stalker] = combatants.map((combatant) => combatant.id);
  const path = (combatant, part) => `encounters/${id}/combatants/${combatant}/${part}`;
  return { gm, ann, id, kael, wyrm, stalker, path, ...clients };
}

export const damage = (amount, type?) => ({ parts: [{ amount, type }] });
