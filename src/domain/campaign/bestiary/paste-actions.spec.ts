import { codeOf, valueOf } from '../../testing/results.js';
import { withPastedActions } from './paste-actions.js';

describe('pasted actions', () => {
  const read = (ruleset, text, before = [], section = 'action') =>
    valueOf(withPastedActions(ruleset, before, section, text));

  it('are told apart by their names, wherever their lines are broken', () => {
    const text =
      '### Actions\n**Gore.** Melee Weapon Attack: +4 to hit, one target.\r\nHit: 5 (1d6 + 2) pier-\ncing damage, and it is\nStunned. It may get up.\n\nCall of the Deep (1/Day).\nIt hums.';
    expect(read('dnd5e', text).map(({ name, damage, uses }) => [name, damage, uses?.count])).toEqual([
      ['Gore', [{ expression: '1d6+2', type: 'piercing' }], undefined],
      ['Call of the Deep', undefined, 1],
    ]);
  });

  it('are refused if they are a whole stat block', () => {
    expect(
      codeOf(withPastedActions('dnd5e', [], 'action', 'Boar\n- **Armor Class:** 11\nGore. It gores.')),
    ).toBe('whole-stat-block');
  });

  it('are one to a line if they are short notes', () => {
    expect(read('d6', 'Knife 3D, damage 2D\nPistol 4D+1, damage 4D').map(({ roll }) => roll)).toEqual([
      '3D',
      '4D+1',
    ]);
  });

  it('borrow the figures of an action that the creature already has', () => {
    const before = read('dnd5e', 'Gore. Melee Weapon Attack: +4 to hit. Hit: 3 (1d6) piercing damage.');
    expect(
      read('dnd5e', 'Rush. It makes one gore attack.', before, 'legendary').map(({ roll }) => roll),
    ).toEqual(['1d20+4', '1d20+4']);
  });
});
