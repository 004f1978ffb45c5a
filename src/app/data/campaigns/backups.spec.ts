import { TestBed } from '@angular/core/testing';
import { makeGm, seatMember } from '../../../domain/campaign/roster/member-commands.js';
import { runCommand } from '../../../domain/campaign/run-command.js';
import { createCharacter } from '../../../domain/campaign/sheet/character-commands.js';
import { renameCharacter } from '../../../domain/campaign/sheet/sheet-commands.js';
import { parseDice } from '../../../domain/rulesets/define.js';
import { writeBackup } from '../../../interchange/backup/backup.js';
import { fillDisk, useDevice, valueOf } from '../../testing/device.js';
import type { CampaignSession } from '../session/campaign-session.js';
import type { Backups } from './backups.js';
import { Campaigns } from './campaigns.js';
import { injectBackups } from './inject-backups.js';

describe('a backup', () => {
  const device = useDevice();
  let session: CampaignSession, file: File;
  const backups = (): Promise<Backups> => TestBed.runInInjectionContext(injectBackups);
  const names = () =>
    session
      .state()
      .list('character')
      .map(({ name }) => name);
  const check = async (from: Blob) => (await backups()).check(from, () => undefined);
  const restore = async (from: Blob) =>
    (await backups()).restore(from, valueOf(await check(from)), () => undefined);

  beforeEach(async () => {
    ({ session } = await device.campaignWithCharacter('dnd5e'));
    await session.run(createCharacter('Spy', { npc: true }));
    await session.roller.roll({ definition: valueOf(parseDice('d6')), visibility: 'private' });
    file = valueOf(await (await backups()).write(session, 'backup'));
  });

  it('holds no token or key', async () => {
    const { token, ownerKey = '' } = session.seat();
    const text = await file.text();
    expect([text.includes('Spy'), text.includes(token), text.includes(ownerKey)]).toEqual([
      true,
      false,
      false,
    ]);
  });

  it('overwrites no newer work', async () => {
    await session.run(renameCharacter(session.state().list('character')[0].id, 'Newer'));
    expect(valueOf(await check(file)).fresh).toBe(0);
    valueOf(await restore(file));
    expect(names()).toEqual(['Newer', 'Spy']);
  });

  it('shows no campaign while a full disk stops it, and is whole when tried again', async () => {
    await device.replace();
    const mend = fillDisk('changes');
    expect(await restore(file)).toEqual({
      ok: false,
      error: jasmine.objectContaining({ code: 'storage-full' }),
    });
    expect(await TestBed.inject(Campaigns).list()).toEqual([]);
    mend();
    valueOf(await restore(file));
    session = await device.open(session.id);
    expect([names(), session.rolls.recent().length, session.isGm()]).toEqual([['Mirel', 'Spy'], 1, true]);
  });

  describe('that a player has edited', () => {
    let doctored: File;
    const isAnnGm = () => session.state().get('member', 'ann')?.role === 'gm';

    beforeEach(async () => {
      const as = (id, command) =>
        valueOf(runCommand(command, { ...session.commandContext(), actor: { id, role: 'gm' } }));
      await session.store.confirm(as('ann', seatMember('Ann', 'player', 'token')));
      const mirel = session.state().list('character')[0].id;
      const commands = [createCharacter('Kael'), renameCharacter(mirel, 'Fool'), makeGm('ann')];
      const about = {
        campaign: session.id,
        name: 'Campaign',
        member: 'ann',
        role: 'player',
        madeAt: 0,
      } as const;
      const parts: string[] = [];
      const batches = async function* () {
        yield commands.flatMap((command) => as('ann', command)).map((change) => ({ change }));
      };
      for await (const text of writeBackup(about, batches())) parts.push(text);
      doctored = new File(parts, 'backup');
    });

    it('brings the GM that player’s own work, and makes nobody a GM', async () => {
      expect(valueOf(await check(doctored))).toEqual(jasmine.objectContaining({ fresh: 1, rejected: 2 }));
      valueOf(await restore(doctored));
      expect([names(), isAnnGm()]).toEqual([['Mirel', 'Spy', 'Kael'], false]);
    });
  });

  it('offers no server its members or devices from a new device, and drops those that the server lacks', async () => {
    await device.replace();
    valueOf(await restore(file));
    session = await device.open(session.id);
    const types = async (status) => (await session.store.rowsWith(status)).map(({ change }) => change.type);
    expect(await types('unverified')).toEqual(['member.created', 'device.created']);
    expect(await types('pending')).toContain('character.created');
    await session.store.dropUnverified();
    expect(session.state().list('device')).toEqual([]);
  });

  it('gives a player’s device none of the GM’s secrets', async () => {
    await device.replace();
    await (await device.database()).seats.put({ id: session.id, member: 'ann', token: 'token' });
    valueOf(await restore(file));
    session = await device.open(session.id);
    expect([names(), session.rolls.recent(), session.isGm()]).toEqual([['Mirel'], [], false]);
  });
});
