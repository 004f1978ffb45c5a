import { merge, seatTable, skill } from '../../testing/replica.js';
import { setFavourite } from '../sheet/arrange-commands.js';
import { createCharacter } from '../sheet/character-commands.js';
import {
  createGroup,
  createSkill,
  deleteFromSheet,
  editSkill,
  renameCharacter,
} from '../sheet/sheet-commands.js';
import { sheetOf } from '../sheet/sheet-queries.js';
import { affectCharacters } from '../sheet/vitals-commands.js';
import { vitalsOf } from '../sheet/vitals-kind.js';
import { undoAction } from '../undo.js';
import { handOver } from './hand-over.js';
import { lateEditsIn, settleLateEdits } from './late-edits.js';

describe('a player’s offline edits to a character that has become a secret NPC', () => {
  let gm, ann, kael, copy, climb, swim, handing;
  const texts = () => lateEditsIn(gm.state).flatMap((edits) => edits.texts);
  const affect = (device, id, change) => device.run(affectCharacters(new Map([[id, change]])));
  const sheet = () =>
    sheetOf(gm.state, copy).flatMap(({ group, skills }) =>
      skills.map(({ name, formula }) => `${group?.name ?? ''}/${name} ${formula.expression}`),
    );

  beforeEach(() => {
    ({ gm, ann } = seatTable());
    kael = ann.make(createCharacter('Kael'));
    [climb, swim] = ['Climb', 'Swim'].map((name) => ann.make(createSkill(kael, skill(name, '1d20+1'))));
    affect(ann, kael, { op: 'maximum', amount: 30 });
    merge(gm, ann);
    handing = gm.run(handOver(kael, 'npc'));
    copy = handing[0].entity;
  });

  function editOffline() {
    ann.run(renameCharacter(kael, 'Kael the Bold'));
    ann.run(editSkill(climb, { formula: skill('', '1d20+5').formula }));
    ann.run(deleteFromSheet('skill', swim));
    const group = ann.make(createGroup(kael, { name: 'Arms', formula: skill('', '1d20').formula }));
    ann.run(setFavourite(ann.make(createSkill(kael, skill('Sword', '1d20+7', {}, group))), true));
    affect(ann, kael, { op: 'damage', amount: 4 });
    merge(gm, ann);
  }

  it('are put before the GM, and only when there are some', () => {
    expect(texts()).toEqual([]);
    editOffline();
    expect(texts()).toEqual([
      'Kael was renamed to Kael the Bold',
      'Kael the Bold took 4',
      jasmine.stringMatching(/^New group: Arms/),
      'Climb now rolls 1d20+5',
      'Swim was deleted',
      'New skill: Sword 1d20+7',
    ]);
  });

  it('reach the copy when applied, beside the GM’s own edits, and stay secret', () => {
    gm.run(editSkill(sheetOf(gm.state, copy)[0].skills[0].id, { name: 'Scale' }));
    affect(gm, copy, { op: 'damage', amount: 10 });
    editOffline();
    const applied = gm.run(settleLateEdits(copy, 'apply'));
    expect(sheet().sort()).toEqual(['/Scale 1d20+5', 'Arms/Sword 1d20+7']);
    expect([gm.state.get('character', copy).name, vitalsOf(gm.state, copy).damage, texts()]).toEqual([
      'Kael the Bold',
      14,
      [],
    ]);
    expect(new Set(applied.map(({ audience }) => audience))).toEqual(new Set(['gm']));
  });

  it('change nothing when dismissed, and come back if that is undone', () => {
    editOffline();
    const dismissal = gm.run(settleLateEdits(copy, 'dismiss'));
    expect([sheet(), texts()]).toEqual([['/Climb 1d20+1', '/Swim 1d20+1'], []]);
    gm.run(undoAction(dismissal));
    expect(texts().length).toBe(6);
  });

  it('count damage once when they arrive in two parts', () => {
    for (const amount of [4, 3]) {
      ann.run(affectCharacters(new Map([[kael, { op: 'damage', amount }]])), ann.actor);
      gm.changes = new Map([...gm.changes, ...ann.changes]);
      gm.run(settleLateEdits(copy, 'apply'));
    }
    expect(vitalsOf(gm.state, copy).damage).toBe(7);
  });

  it('are simply the character’s again when the hand-over is undone', () => {
    editOffline();
    gm.run(undoAction(handing));
    expect([texts(), gm.state.get('character', kael).name]).toEqual([[], 'Kael the Bold']);
  });
});
