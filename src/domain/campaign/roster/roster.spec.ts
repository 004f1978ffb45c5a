import { seatTable } from '../../testing/replica.js';
import { hasOtherGmAccess } from './device-queries.js';
import { deviceIdOf } from './ids.js';
import { invitePlayers, makeRecoveryCode } from './invite-commands.js';
import { makeGm, removeDevice, removeMember, seatDevice } from './member-commands.js';

describe('another way in for a GM', () => {
  let gm;
  const after = (command) => (gm.run(command), hasOtherGmAccess(gm.state, 'gm'));
  beforeEach(() => ({ gm } = seatTable()));

  it('is not a player’s device or invite, but is a recovery code', () => {
    expect(after(invitePlayers('secret', deviceIdOf('gm')))).toBeFalse();
    expect(after(makeRecoveryCode('code', deviceIdOf('gm')))).toBeTrue();
  });

  it('is a second device or a co-GM, until they are removed', () => {
    const steps = [
      seatDevice('tablet'),
      removeDevice(deviceIdOf('tablet')),
      makeGm('ann'),
      removeMember('ann'),
    ];
    expect(steps.map(after)).toEqual([true, false, true, false]);
  });
});
