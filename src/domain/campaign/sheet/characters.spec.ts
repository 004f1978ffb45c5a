import fc from 'fast-check';
import { canRead } from '../../changes/audience.js';
import { rulesets } from '../../rulesets/registry.js';
import { foldAll, merge, seatTable, skill } from '../../testing/replica.js';
import { codeOf, SEEDED } from '../../testing/results.js';
import { addParty } from '../encounter/commands/combatants.js';
import { createEncounter } from '../encounter/commands/encounter.js';
import { undoAction } from '../undo.js';
import { duplicate } from '../workflows/duplicate.js';
import { handOver } from '../workflows/hand-over.js';
import { moveOnSheet, setFavourite } from './arrange-commands.js';
import { createCharacter } from './character-commands.js';
import {
  createGroup,
  createSkill,
  deleteFromSheet,
  editFormulas,
  editSkill,
  renameCharacter,
} from './sheet-commands.js';
import { isUnfilled, searchSheet, sheetOf } from './sheet-queries.js';

describe('characters', () => {
  let gm, ann, bo, mirel, lore, A, B, C;
  const shown = (state, id = mirel) =>
    sheetOf(state, id).map(
      ({ group, skills }) =>
        `${group?.name ?? '-'}: ${skills.map(({ name, favourite }) => name + (favourite ? '*' : '')).join(', ')}`,
    );
  const names = (state) => state.list('character').map(({ name }) => name);
  const publicChanges = () => gm.foldable().filter(({ audience }) => canRead(ann.actor, audience));

  beforeEach(() => {
    ({ gm, ann, bo } = seatTable());
    mirel = ann.make(createCharacter('Mirel'));
    lore = ann.make(createGroup(mirel, skill('Lore', '1d20')));
    [A, B, C] = ['A', 'B', 'C'].map((name) => ann.make(createSkill(mirel, skill(name, '1d20', {}, lore))));
    merge(gm, ann, bo);
  });

  for (const { id, name, starterSheet } of rulesets) {
    it(`start from ${name}’s starter sheet, in its order`, () => {
      const { ann: player } = seatTable(id);
      const character = player.make(createCharacter('New', { starterSheet: true }));
      expect(shown(player.state, character)).toEqual(
        Object.entries(starterSheet).map(([group, skills]) => `${group}: ${skills.join(', ')}`),
      );
    });

    it(`count as unfilled in ${name} until one skill has a number`, () => {
      const { ann: player } = seatTable(id);
      player.make(createCharacter('New', { starterSheet: true }));
      const skills = () => player.state.list('skill');
      expect(isUnfilled(player.state, skills())).toBeTrue();
      expect(isUnfilled(player.state, skills().slice(0, 1))).toBeFalse();
      const expression = id === 'rolemaster' ? 'd100+40' : '7d6+1';
      player.run(editSkill(skills()[0].id, { formula: { expression } }));
      expect(isUnfilled(player.state, skills())).toBeFalse();
    });
  }

  it('keep both of two people’s moves', () => {
    ann.run(moveOnSheet('skill', C, 0));
    gm.run(moveOnSheet('skill', A, 99));
    merge(gm, ann);
    expect(shown(gm.state)).toEqual(['Lore: C, B, A']);
  });

  it('put a skill where it was moved, however tightly the others stand', () => {
    const start = new Map(ann.changes);
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(2), fc.nat(2))), (moves) => {
        ann.changes = new Map(start);
        const copy = ann.make(duplicate('character', mirel));
        const ids = () => sheetOf(ann.state, copy)[0].skills.map(({ id }) => id);
        const expected = ids();
        for (const [from, to] of moves) {
          ann.run(moveOnSheet('skill', expected[from], to));
          expected.splice(to, 0, ...expected.splice(from, 1));
        }
        expect(ids()).toEqual(expected);
      }),
      { ...SEEDED, numRuns: 40 },
    );
  });

  it('are reordered, as are their groups', () => {
    ann.run(moveOnSheet('character', ann.make(createCharacter('Twin')), 0));
    ann.run(moveOnSheet('skillGroup', ann.make(createGroup(mirel, skill('Arms', '1d20'))), 0));
    expect([names(ann.state), shown(ann.state)]).toEqual([
      ['Twin', 'Mirel'],
      ['Arms: ', 'Lore: A, B, C'],
    ]);
  });

  it('duplicate a skill, a group and a whole character, each beside its original', () => {
    ann.run(setFavourite(B, true));
    ann.run(createSkill(mirel, skill('Loose', '1d4')));
    ann.run(createCharacter('Last'));
    ann.run(duplicate('skill', A));
    ann.run(duplicate('skillGroup', lore));
    const copy = ann.make(duplicate('character', mirel));
    expect(shown(ann.state)).toEqual(['-: Loose', 'Lore: A, A copy, B*, C', 'Lore copy: A, A copy, B*, C']);
    expect([shown(ann.state, copy), names(ann.state)]).toEqual([
      shown(ann.state),
      ['Mirel', 'Mirel copy', 'Last'],
    ]);
  });

  it('duplicate a name of the greatest length', () => {
    ann.run(editSkill(A, { name: `${'x'.repeat(74)}😀long` }));
    expect(ann.run(duplicate('skill', A))[0].payload.name).toBe(`${'x'.repeat(74)} copy`);
  });

  it('set many rolls at once, or none if one is wrong', () => {
    const setting = (last) =>
      editFormulas(
        new Map([
          [A, { expression: 'd20+1', options: {} }],
          [B, { expression: last, options: {} }],
        ]),
      );
    expect(codeOf(ann.attempt(setting('d20+')))).toBe('invalid-expression');
    ann.run(setting('d20+2'));
    expect(ann.state.list('skill').map(({ formula }) => formula.expression)).toEqual([
      '1d20+1',
      '1d20+2',
      '1d20',
    ]);
  });

  it('are searched by skill and group, whatever the case and accents', () => {
    ann.run(createSkill(mirel, skill('Épée à deux mains', '1d8')));
    const found = (search) => searchSheet(sheetOf(ann.state, mirel), search).map(({ name }) => name);
    expect([found(' MAINS epee'), found('lore b'), found('z')]).toEqual([['Épée à deux mains'], ['B'], []]);
  });

  it('pass to another player, and from the one who had them', () => {
    gm.run(handOver(mirel, { member: 'bo' }));
    merge(gm, ann, bo);
    expect([ann, bo].map((player) => codeOf(player.attempt(editSkill(A, { name: 'Mine' }))))).toEqual([
      'forbidden',
      'ok',
    ]);
  });

  it('leave the fight when they are made secret', () => {
    gm.run(addParty(gm.make(createEncounter('Fight'))));
    gm.run(handOver(mirel, 'npc'));
    expect(gm.state.list('encounter')[0].order.combatants).toEqual([]);
  });

  describe('that the GM keeps secret', () => {
    let spy, before;
    beforeEach(() => {
      before = publicChanges();
      spy = gm.make(createCharacter('Secret name', { npc: true }));
      const group = gm.make(createGroup(spy, skill('Tricks', '1d20')));
      gm.run(setFavourite(gm.make(createSkill(spy, skill('Lie', '1d20+9', {}, group))), true));
      gm.run(deleteFromSheet('skill', gm.make(createSkill(spy, skill('Secret skill', '1d4')))));
    });

    it('leave no public change, whatever is done with them', () => {
      gm.run(moveOnSheet('character', gm.make(duplicate('character', spy)), 0));
      gm.run(handOver(spy, 'npc'));
      expect(publicChanges()).toEqual(before);
      gm.run(addParty(gm.make(createEncounter('Fight'))));
      expect(JSON.stringify(publicChanges())).not.toContain('Secret');
    });

    it('are handed over as they are now, without their ids or history', () => {
      gm.run(renameCharacter(spy, 'Ally'));
      const ally = gm.make(handOver(spy, { member: 'ann' }));
      const seen = foldAll('campaign', publicChanges());
      expect([names(gm.state), seen.get('character', ally).owner, shown(seen, ally)]).toEqual([
        ['Mirel', 'Ally'],
        'ann',
        ['Tricks: Lie*'],
      ]);
      expect(JSON.stringify(publicChanges())).not.toMatch(new RegExp(`Secret|${spy}`));
    });

    it('come back when that is undone, and can be made from a public one', () => {
      gm.run(undoAction(gm.run(handOver(spy, { member: 'ann' }))));
      gm.run(handOver(mirel, 'npc'));
      expect([names(gm.state), names(foldAll('campaign', publicChanges()))]).toEqual([
        ['Secret name', 'Mirel'],
        [],
      ]);
    });
  });
});
