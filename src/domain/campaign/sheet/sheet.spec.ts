import { parseDice } from '../../rulesets/define.js';
import { rollWith } from '../../rulesets/roll.js';
import { altered, merge, Replica, seatTable, skill } from '../../testing/replica.js';
import { codeOf } from '../../testing/results.js';
import { foldEntity } from '../fold.js';
import { loggedRollOf } from '../rolls/logged-roll.js';
import { allowNegativeModifiers, foundCampaign, renameCampaign } from '../roster/campaign-commands.js';
import { invitePlayers } from '../roster/invite-commands.js';
import { renameMember } from '../roster/member-commands.js';
import { undoAction } from '../undo.js';
import { logRoll } from '../workflows/log-roll.js';
import { createCharacter } from './character-commands.js';
import { readFormula } from './formula.js';
import {
  createGroup,
  createSkill,
  deleteFromSheet,
  editGroup,
  editSkill,
  renameCharacter,
} from './sheet-commands.js';
import { playableCharacters, sheetOf } from './sheet-queries.js';

describe('a campaign', () => {
  let gm, ann, bo, mirel, stealth;
  const namesOn = ({ state }) =>
    sheetOf(state, mirel).map(({ group, skills }) => [group?.name, ...skills.map(({ name }) => name)]);

  beforeEach(() => {
    ({ gm, ann, bo } = seatTable());
    mirel = ann.make(createCharacter('  Mirel\n the  Red '));
    stealth = ann.make(createSkill(mirel, skill('Stealth', 'D20 + 5')));
    merge(gm, ann, bo);
  });

  it('stores tidy names and canonical expressions', () => {
    expect(gm.state.get('character', mirel).name).toBe('Mirel the Red');
    expect(gm.state.get('skill', stealth).formula).toEqual({ expression: '1d20+5', options: {} });
  });

  it('refuses bad names, rulesets and formulas', () => {
    expect(codeOf(ann.attempt(createCharacter(' \t')))).toBe('invalid-name');
    expect(codeOf(ann.attempt(createCharacter('x'.repeat(81))))).toBe('invalid-name');
    expect(codeOf(ann.attempt(createSkill(mirel, skill('Odd', '1d20+'))))).toBe('invalid-expression');
    expect(
      codeOf(
        new Replica('new', gm.actor).attempt(
          foundCampaign({ name: 'A', ruleset: 'gurps', gmName: 'B', token: 't' }),
        ),
      ),
    ).toBe('unknown-ruleset');
  });

  it('lets people rename it and themselves', () => {
    gm.run(renameCampaign('Second age'));
    ann.run(renameMember('ann', 'Annika'));
    merge(gm, ann);
    expect([ann.state.get('campaign', 'campaign').name, gm.state.get('member', 'ann').name]).toEqual([
      'Second age',
      'Annika',
    ]);
  });

  it('gives a player their own characters, and the GM all', () => {
    expect([gm, ann, bo].map(({ state, actor }) => playableCharacters(state, actor).length)).toEqual([
      1, 1, 0,
    ]);
  });

  it('takes negative modifiers only under the house rule, and keeps such skills when it ends', () => {
    const clumsy = createSkill(mirel, skill('Clumsy', '1d20-1'));
    expect(codeOf(gm.attempt(clumsy))).toBe('negative-modifier');
    gm.run(allowNegativeModifiers(true));
    const id = gm.make(clumsy);
    gm.run(allowNegativeModifiers(false));
    gm.run(editSkill(id, { name: 'Still clumsy' }));
    expect(codeOf(readFormula(gm.state.get('campaign', 'campaign'), gm.state.get('skill', id).formula))).toBe(
      'ok',
    );
  });

  it('keeps both of two edits to different fields', () => {
    gm.run(editSkill(stealth, skill('Sneak', '1d20+5')));
    ann.now += 500;
    ann.run(editSkill(stealth, skill('Stealth', '1d20+7')));
    merge(gm, ann);
    expect(gm.state.get('skill', stealth)).toEqual(
      jasmine.objectContaining({ name: 'Sneak', formula: { expression: '1d20+7', options: {} } }),
    );
  });

  it('lets an edit follow one from a clock that was far ahead', () => {
    gm.now = 9e12;
    gm.run(renameCharacter(mirel, 'From the future'));
    merge(gm, ann);
    ann.run(renameCharacter(mirel, 'Now'));
    expect(ann.state.get('character', mirel).name).toBe('Now');
  });

  it('writes nothing for an edit that changes nothing', () =>
    expect(ann.run(editSkill(stealth, skill('Stealth', 'd20+5')))).toEqual([]));

  it('does not revive what is deleted for a stale edit', () => {
    gm.run(deleteFromSheet('character', mirel));
    ann.now += 500;
    ann.run(renameCharacter(mirel, 'Late'));
    merge(gm, ann);
    expect(ann.state.list('character')).toEqual([]);
    expect(codeOf(ann.attempt(renameCharacter(mirel, 'Later')))).toBe('not-found');
  });

  it('undoes one action and no other', () => {
    const deletion = ann.run(deleteFromSheet('skill', stealth));
    gm.run(editSkill(stealth, { name: 'Sneak' }));
    const creation = ann.run(createSkill(mirel, skill('Mistake', '1d4')));
    merge(gm, ann);
    ann.run(undoAction(deletion));
    ann.run(undoAction(creation));
    expect(namesOn(ann)).toEqual([[undefined, 'Sneak']]);
    expect(codeOf(gm.attempt(undoAction(gm.run(invitePlayers('secret')))))).toBe('cannot-undo');
  });

  it('leaves skills alone when their group’s defaults change, and ungrouped when it goes', () => {
    const group = ann.make(createGroup(mirel, skill('Lore', '1d20+2')));
    const arcana = ann.make(createSkill(mirel, skill('Arcana', '1d20+2', {}, group)));
    ann.run(editGroup(group, skill('Learning', '1d20+9')));
    expect(namesOn(ann)).toEqual([
      [undefined, 'Stealth'],
      ['Learning', 'Arcana'],
    ]);
    expect(ann.state.get('skill', arcana).formula.expression).toBe('1d20+2');
    ann.run(editSkill(stealth, { group }));
    expect(namesOn(ann)).toEqual([['Learning', 'Stealth', 'Arcana']]);
    ann.run(deleteFromSheet('skillGroup', group));
    expect(namesOn(ann)).toEqual([[undefined, 'Stealth', 'Arcana']]);
    expect(ann.attempt(editGroup(group, { name: 'Gone' })).error.message).toBe(
      'That group no longer exists.',
    );
  });

  it('refuses another character’s group', () => {
    const group = ann.make(createGroup(ann.make(createCharacter('Twin')), skill('Lore', '1d20')));
    expect(codeOf(ann.attempt(editSkill(stealth, { group })))).toBe('invalid-group');
  });

  it('logs a roll with the names it had then, for the right audience', () => {
    const definition = parseDice('1d20+5', 'dnd5e').value;
    const roll = (who, visibility) =>
      who.run(
        logRoll(
          {
            definition,
            visibility,
            character: who.state.get('character', mirel),
            skill: who.state.get('skill', stealth),
          },
          rollWith(definition, () => 12),
        ),
      )[0];
    const rolls = [roll(ann, 'public'), roll(ann, 'private'), roll(gm, 'private')];
    expect(rolls.map(({ audience }) => audience)).toEqual(['all', 'member:ann', 'gm']);
    expect(rolls.map((change) => loggedRollOf(change).visibility)).toEqual(['public', 'private', 'private']);
    expect(loggedRollOf(rolls[0]).record).toEqual(
      jasmine.objectContaining({
        total: 17,
        skill: { id: stealth, name: 'Stealth' },
        character: { id: mirel, name: 'Mirel the Red' },
      }),
    );
    expect(loggedRollOf(altered(rolls[0], { version: 99 }))).toBeUndefined();
    expect(
      loggedRollOf(altered(rolls[0], { payload: { ...rolls[0].payload, dice: [{ sides: 20, face: 12 }] } }))
        .record.dice,
    ).toEqual([{ sides: 20, face: 12 }]);
  });

  it('folds past what it cannot read, and shows nothing before a creation arrives', () => {
    const [created] = ann.run(createCharacter('Twin'));
    const [renamed] = ann.run(renameCharacter(created.entity, 'Other'));
    const unreadable = [
      altered(renamed, { type: 'character.levelled', stamp: 9000 }),
      altered(renamed, { payload: { name: 7 } }),
    ];
    expect(foldEntity('character', created.entity, [...unreadable, created])).toEqual(
      jasmine.objectContaining({ stamps: { all: 9000 }, value: jasmine.objectContaining({ name: 'Twin' }) }),
    );
    expect(foldEntity('character', created.entity, [renamed]).value).toBeUndefined();
  });
});
