import { CLOCK_CEILING } from '../changes/stamp.js';
import { parseDice } from '../rulesets/define.js';
import { rollWith } from '../rulesets/roll.js';
import { altered, merge, seatTable, skill } from '../testing/replica.js';
import { admit } from './admit.js';
import { createCreature } from './bestiary/creature-commands.js';
import { addMonsters, addParty, dismissCombatant, markDefeated } from './encounter/commands/combatants.js';
import { giveEffect } from './encounter/commands/effects.js';
import { createEncounter, endEncounter, startFight } from './encounter/commands/encounter.js';
import { enterInitiative } from './encounter/commands/initiative.js';
import { affect } from './encounter/commands/vitals.js';
import { currentEncounter } from './encounter/queries/current-encounter.js';
import { callForRoll } from './rolls/call-commands.js';
import { allowNegativeModifiers } from './roster/campaign-commands.js';
import { invitePlayers } from './roster/invite-commands.js';
import { renameMember, seatMember } from './roster/member-commands.js';
import { moveOnSheet, setFavourite } from './sheet/arrange-commands.js';
import { createCharacter } from './sheet/character-commands.js';
import {
  createGroup,
  createSkill,
  deleteFromSheet,
  editSkill,
  renameCharacter,
} from './sheet/sheet-commands.js';
import { undoAction } from './undo.js';
import { handOver } from './workflows/hand-over.js';
import { logRoll } from './workflows/log-roll.js';

describe('admission', () => {
  let gm, ann, bo, mirel, stealth, fight, own, orc;
  const d6 = parseDice('d6').value;
  const rolling = (context = {}) =>
    logRoll(
      { definition: d6, visibility: 'public', ...context },
      rollWith(d6, () => 4),
    );

  /** The first change of a command, as a client that skips its own checks would send it. */
  const forged = (replica, command, edits = {}) =>
    altered(replica.attempt(command, { ...replica.actor, role: 'gm' }).value[0], edits);
  const verdictOn = (change, { actor }) => admit(change, actor, gm.state);
  const statusOf = (replica, command, edits) => verdictOn(forged(replica, command, edits), replica).status;

  beforeEach(() => {
    ({ gm, ann, bo } = seatTable());
    mirel = ann.make(createCharacter('Mirel'));
    stealth = ann.make(createSkill(mirel, skill('Stealth', '1d20+5')));
    merge(gm, ann);
    fight = gm.make(createEncounter('Ambush'));
    gm.run(addParty(fight));
    gm.run(addMonsters(fight, { name: 'Orc' }));
    [own, orc] = currentEncounter(gm.state).order.combatants.map(({ id }) => id);
    merge(gm, ann, bo);
  });

  const ONLY_THE_OWNER = {
    'renaming a character': () => renameCharacter(mirel, 'Other'),
    'deleting a character': () => deleteFromSheet('character', mirel),
    'adding a skill': () => createSkill(mirel, skill('New', '1d4')),
    'adding a group': () => createGroup(mirel, skill('New', '1d4')),
    'editing a skill': () => editSkill(stealth, { name: 'Other' }),
    'rolling as a character': () => rolling({ character: { id: mirel, name: 'Mirel' } }),
    'setting a character’s initiative': () => enterInitiative(fight, own, 3),
    'changing a character’s hit points': () => affect(fight, new Map([[own, { op: 'heal', amount: 1 }]])),
    'giving a character an effect': () => giveEffect(fight, [own], 'Prone'),
    'moving a skill': () => moveOnSheet('skill', stealth, 0),
    'marking a favourite': () => setFavourite(stealth, true),
    'renaming a member': () => renameMember('ann', 'Other'),
  };
  for (const [what, command] of Object.entries(ONLY_THE_OWNER)) {
    it(`leaves ${what} to its player and the GM`, () => {
      expect([gm, ann, bo].map((replica) => statusOf(replica, command()))).toEqual([
        'admitted',
        'admitted',
        'refused',
      ]);
    });
  }

  const ONLY_THE_GM = {
    'the house rule': () => allowNegativeModifiers(true),
    inviting: () => invitePlayers('secret'),
    promoting: () => seatMember('Boss', 'gm', 'token'),
    'making an encounter': () => createEncounter('Mine'),
    'keeping an NPC': () => createCharacter('Spy', { npc: true }),
    'handing over': () => handOver(mirel, { member: 'bo' }),
    'calling for a roll': () => callForRoll('Stealth', [mirel], 'public'),
    'the turn': () => startFight(fight),
    'adding to the bestiary': () => createCreature({ name: 'Imp' }),
    'adding a monster': () => addMonsters(fight, { name: 'Imp' }),
    'marking the defeated': () => markDefeated(fight, own, true),
    'hurting a monster': () => affect(fight, new Map([[orc, { op: 'damage', amount: 1 }]])),
    'giving a monster an effect': () => giveEffect(fight, [orc], 'Prone'),
    'the end': () => endEncounter(fight),
    'removing a combatant': () => dismissCombatant(fight, own),
    'a monster’s initiative': () => enterInitiative(fight, orc, 3),
  };
  for (const [what, command] of Object.entries(ONLY_THE_GM)) {
    it(`leaves ${what} to the GM`, () => {
      expect([gm, ann].map((replica) => statusOf(replica, command()))).toEqual(['admitted', 'refused']);
    });
  }

  it('lets only a GM hand in someone else’s change', () => {
    const [change] = ann.attempt(rolling({ visibility: 'private' })).value;
    expect([gm, ann, bo].map((replica) => verdictOn(change, replica).status)).toEqual([
      'admitted',
      'admitted',
      'refused',
    ]);
  });

  it('refuses a wrong audience, from a GM too', () => {
    expect(statusOf(ann, rolling(), { audience: 'member:bo' })).toBe('refused');
    expect(statusOf(ann, renameCharacter(mirel, 'Other'), { audience: 'member:ann' })).toBe('refused');
    expect(statusOf(gm, invitePlayers('secret'), { audience: 'all' })).toBe('refused');
  });

  it('refuses taking over an entity by creating it again, or by a field of one’s own invention', () => {
    expect(statusOf(bo, createCharacter('Mine'), { entity: mirel })).toBe('refused');
    expect(statusOf(bo, createCharacter('Gift'), { payload: { name: 'Gift', owner: 'ann' } })).toBe(
      'refused',
    );
    expect(statusOf(ann, renameMember('ann', 'Boss'), { payload: { name: 'Boss', role: 'gm' } })).toBe(
      'refused',
    );
    expect(
      statusOf(gm, allowNegativeModifiers(true), {
        type: 'campaign.created',
        payload: { name: 'Again', ruleset: 'd6' },
      }),
    ).toBe('refused');
    expect(statusOf(gm, allowNegativeModifiers(true), { entity: 'another' })).toBe('refused');
  });

  it('keeps rolls in the log and all else out of it', () => {
    expect([
      statusOf(ann, rolling(), { entity: mirel }),
      statusOf(ann, createCharacter('Log'), { entity: 'log' }),
    ]).toEqual(['refused', 'refused']);
  });

  it('lets a player undo only their own actions', () => {
    const [theirs, gms] = [ann.run(enterInitiative(fight, own, 1)), gm.run(enterInitiative(fight, own, 2))];
    expect([statusOf(ann, undoAction(theirs)), statusOf(ann, undoAction(gms))]).toEqual([
      'admitted',
      'refused',
    ]);
  });

  it('checks a formula, but takes one that a house rule may have allowed when it was saved', () => {
    const withFormula = (expression) =>
      statusOf(ann, editSkill(stealth, { name: 'x' }), { payload: { formula: { expression, options: {} } } });
    expect([withFormula('1d20-'), withFormula('1d20-1')]).toEqual(['refused', 'admitted']);
  });

  it('lets no player claim an id that the server has lost, or create their own twice', () => {
    const twin = ann.make(createCharacter('Twin'));
    expect(statusOf(bo, createCharacter('Mine'), { entity: twin })).toBe('refused');
    expect(statusOf(ann, createCharacter('Again'), { entity: mirel })).toBe('refused');
  });

  it('still takes an initiative for a combatant who was removed meanwhile', () => {
    gm.run(dismissCombatant(fight, own));
    expect(statusOf(ann, enterInitiative(fight, own, 3))).toBe('admitted');
  });

  it('puts off what depends on something unknown, or on a newer version', () => {
    const twin = ann.make(createCharacter('Twin'));
    const group = ann.make(createGroup(twin, skill('Lore', '1d4')));
    expect(verdictOn(forged(ann, createSkill(twin, skill('New', '1d4'))), ann)).toEqual(
      jasmine.objectContaining({ status: 'later', awaits: twin }),
    );
    expect(verdictOn(forged(ann, deleteFromSheet('skillGroup', group)), ann).error.message).toBe(
      'The group is not known.',
    );
    expect(
      statusOf(ann, enterInitiative(fight, own, 3), { payload: { combatant: 'unknown', value: 3 } }),
    ).toBe('later');
    expect(statusOf(ann, rolling(), { version: 99 })).toBe('later');
  });

  it('answers for a secret exactly as for something that does not exist', () => {
    const secret = forged(gm, createCharacter('Spy'), { audience: 'gm' });
    const probe = forged(ann, renameCharacter(mirel, 'Probe'), { entity: secret.entity });
    const before = verdictOn(probe, ann);
    gm.changes.set(secret.id, secret);
    expect(verdictOn(probe, ann)).toEqual(before);
  });

  it('refuses a stamp that would leave no later one, but not one that follows the latest', () => {
    expect(statusOf(ann, rolling(), { stamp: Number.MAX_SAFE_INTEGER })).toBe('refused');
    const late = forged(gm, renameCharacter(mirel, 'Late'), { stamp: CLOCK_CEILING + 50_000 });
    gm.changes.set(late.id, late);
    merge(gm, ann);
    expect(statusOf(ann, renameCharacter(mirel, 'Later'))).toBe('admitted');
  });

  it('refuses a change that does not match its id', () => {
    expect(verdictOn({ ...forged(ann, rolling()), stamp: 1 }, ann).error.code).toBe('invalid-change');
  });
});
