import { merge, seatTable, skill } from '../../testing/replica.js';
import { createCreature, deleteCreature } from '../bestiary/creature-commands.js';
import { planEncounter, prepareEncounter } from '../encounter/commands/encounter.js';
import { createCharacter } from '../sheet/character-commands.js';
import { createGroup, createSkill, deleteFromSheet } from '../sheet/sheet-commands.js';
import { sheetOf } from '../sheet/sheet-queries.js';
import { undoAction } from '../undo.js';
import { deletedItems } from './deleted.js';
import { handOver } from './hand-over.js';
import { restoreDeleted } from './restore-deleted.js';

describe('deleted items', () => {
  let gm, ann, bo, kael, climb;
  const listed = ({ state, actor }) => deletedItems(state, actor).map(({ kind, name }) => `${kind} ${name}`);
  const skillNames = ({ state }) =>
    sheetOf(state, kael).flatMap(({ skills }) => skills.map(({ name }) => name));

  beforeEach(() => {
    ({ gm, ann, bo } = seatTable());
    kael = ann.make(createCharacter('Kael'));
    climb = ann.make(createSkill(kael, skill('Climb', '1d20+2')));
    merge(gm, ann, bo);
  });

  it('give a character back with its skills, to its owner or the GM and nobody else', () => {
    ann.run(deleteFromSheet('character', kael));
    merge(gm, ann, bo);
    expect([gm, ann, bo].map(listed)).toEqual([['character Kael'], ['character Kael'], []]);
    expect(bo.attempt(restoreDeleted('character', kael)).error.code).toBe('not-found');
    gm.run(restoreDeleted('character', kael));
    merge(gm, ann);
    expect([ann.state.get('character', kael).name, skillNames(ann), listed(ann)]).toEqual([
      'Kael',
      ['Climb'],
      [],
    ]);
  });

  it('list skills and groups, the latest first', () => {
    const group = ann.make(createGroup(kael, { name: 'Athletics', formula: skill('', '1d20').formula }));
    ann.run(deleteFromSheet('skill', climb));
    ann.run(deleteFromSheet('skillGroup', group));
    expect(listed(ann)).toEqual(['skillGroup Athletics', 'skill Climb']);
    ann.run(restoreDeleted('skill', climb));
    expect(skillNames(ann)).toEqual(['Climb']);
  });

  it('give creatures, encounters and secret NPCs back to the GM, still secret', () => {
    const [orc, ambush, spy] = [
      createCreature({ name: 'Orc' }),
      prepareEncounter('Ambush'),
      createCharacter('Spy', { npc: true }),
    ].map((command) => gm.make(command));
    for (const command of [
      deleteCreature(orc),
      planEncounter(ambush, { discarded: true }),
      deleteFromSheet('character', spy),
    ])
      gm.run(command);
    expect(listed(gm)).toEqual(['character Spy', 'encounter Ambush', 'creature Orc']);
    const made = deletedItems(gm.state, gm.actor).flatMap(({ kind, id }) => gm.run(restoreDeleted(kind, id)));
    expect([listed(gm), made.map(({ audience }) => audience)]).toEqual([[], ['gm', 'gm', 'gm']]);
    expect(gm.state.get('encounter', ambush).secret.discarded).toBeFalse();
  });

  it('leave out what was only undone, and a character that lives on as a secret NPC', () => {
    gm.run(undoAction(gm.run(createCharacter('Typo'))));
    gm.run(undoAction(gm.run(prepareEncounter('Typo'))));
    gm.run(handOver(kael, 'npc'));
    merge(gm, ann);
    expect([listed(gm), listed(ann)]).toEqual([[], []]);
  });
});
