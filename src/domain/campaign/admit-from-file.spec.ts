import { merge, seatTable, skill } from '../testing/replica.js';
import { FileAdmission } from './admit-from-file.js';
import { createCreature } from './bestiary/creature-commands.js';
import { announceMove } from './roster/campaign-commands.js';
import { invitePlayers } from './roster/invite-commands.js';
import { makeGm, removeMember, seatDevice } from './roster/member-commands.js';
import { makeApiToken } from './roster/token-commands.js';
import { createCharacter } from './sheet/character-commands.js';
import { createSkill, renameCharacter } from './sheet/sheet-commands.js';

describe('a file that is merged into a campaign', () => {
  let gm, ann, bo;
  const admitted = (changes, owner) => [...new FileAdmission(gm.state, gm.actor, owner).admitAll(changes)];
  const asGm = (command, id = 'ann') => ann.attempt(command, { id, role: 'gm' }).value;

  beforeEach(() => ({ gm, ann, bo } = seatTable()));

  it('has no say in members, devices, invites, tokens or the server, whoever it claims to be from', () => {
    const commands = [
      makeGm('ann'),
      removeMember('bo'),
      seatDevice('spare'),
      invitePlayers('secret'),
      makeApiToken('k'.repeat(32), 'Bot'),
      announceMove('https://a/', 'https://b/'),
    ];
    for (const author of ['ann', 'gm'])
      expect(
        admitted(
          commands.flatMap((command) => asGm(command, author)),
          author,
        ),
      ).toEqual([]);
  });

  it('brings a player’s own work in any order, and nothing that they had no right to', () => {
    const mirel = bo.make(createCharacter('Mirel'));
    merge(gm, ann, bo);
    const [created] = ann.run(createCharacter('Kael'));
    const [added] = ann.run(createSkill(created.entity, skill('Climb', '1d20')));
    const forged = ['ann', 'gm'].flatMap((author) => [
      ...asGm(renameCharacter(mirel, 'Fool'), author),
      ...asGm(createCreature({ name: 'Pet' }), author),
    ]);
    expect(admitted([added, ...forged, created], 'ann')).toEqual([created, added]);
  });
});
