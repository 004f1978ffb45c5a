import { TestBed } from '@angular/core/testing';
import { createCharacter } from '../../domain/campaign/commands/characters.js';
import { renameCharacter } from '../../domain/campaign/commands/sheet.js';
import { parseDice } from '../../domain/rulesets/define.js';
import { fillDisk, useDevice, valueOf } from '../testing/device.js';
import type { Backups } from './backups.js';
import type { CampaignSession } from './campaign-session.js';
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
    await session.hand.roll({ definition: valueOf(parseDice('d6')), visibility: 'private' });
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

  it('gives a player’s device none of the GM’s secrets', async () => {
    await device.replace();
    await (await device.database()).seats.put({ id: session.id, member: 'ann', token: 'token' });
    valueOf(await restore(file));
    session = await device.open(session.id);
    expect([names(), session.rolls.recent(), session.isGm()]).toEqual([['Mirel'], [], false]);
  });
});
