import { campaignIdOf } from '../domain/campaign/roster/ids.js';
import { RECOVERY_SECRET_PREFIX, findInviteLink, writeInviteCode, writeInviteLink } from './invite-code.js';

describe('an invite', () => {
  const code = { campaign: 'a'.repeat(32), secret: '-V1StGXR8_Z5jdHi6B-my' };
  const link = { ...code, server: 'https://table.example:8443/play/', ownerKey: undefined };

  const ownerKey = 'k'.repeat(32);
  const recovery = {
    campaign: campaignIdOf(ownerKey),
    secret: RECOVERY_SECRET_PREFIX + code.secret,
    server: undefined,
    ownerKey,
  };

  it('is found with its server in a link within a message', () => {
    expect(
      findInviteLink(`See http://other.example/ and join us: ${writeInviteLink(link)}. See you!`),
    ).toEqual(link);
  });

  it('is found as a bare code, and with the owner key of a recovery code', () => {
    expect(findInviteLink(writeInviteLink(recovery))).toEqual(recovery);
    expect(writeInviteCode(recovery)).not.toContain('kkk');
  });

  it('opens an app on a static host, and still names its server', () => {
    const written = writeInviteLink(link, 'https://pages.example/dice/');
    expect(written).toMatch(/^https:\/\/pages.example\/dice\/join#a{32}\./);
    expect(findInviteLink(`Join us: ${written}. See you!`)).toEqual(link);
    expect(findInviteLink(new URL(written).hash)).toEqual(link);
  });

  it('is not found in a recovery code that lacks any number of its last characters', () => {
    const whole = writeInviteLink(recovery);
    const cuts = Array.from(whole, (_, length) => whole.slice(0, length));
    expect(cuts.filter((text) => findInviteLink(text))).toEqual([]);
  });

  it('is not found when cut off', () =>
    expect(findInviteLink(writeInviteCode(code).slice(0, -1))).toBeUndefined());
});
